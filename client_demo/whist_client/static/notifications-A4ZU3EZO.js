import{a,b,c,d}from"./chunk-FCOUV3X5.js";import"./chunk-LGJYT4BN.js";import"./chunk-FUMFAGAC.js";export{a as canNotify,b as isNotified,d as keepInStep,c as setNotified};
