import{a,b,c,d}from"./chunk-PEJEKEQO.js";import"./chunk-FN3YH5KO.js";import"./chunk-GHDVOBIP.js";export{a as canNotify,b as isNotified,d as keepInStep,c as setNotified};
