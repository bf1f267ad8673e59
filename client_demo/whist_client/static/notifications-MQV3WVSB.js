import{a,b,c,d}from"./chunk-72U23JSH.js";import"./chunk-RIVAEOZM.js";import"./chunk-465JP4UF.js";export{a as canNotify,b as isNotified,d as keepInStep,c as setNotified};
