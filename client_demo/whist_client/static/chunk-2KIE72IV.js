import{a as i,b as f,c as r}from"./chunk-PEJEKEQO.js";import{Za as t,x as o}from"./chunk-GHDVOBIP.js";var p=()=>i()&&t("notify",o("notify"),f(),r,o("notify.help"));export{p as a};
