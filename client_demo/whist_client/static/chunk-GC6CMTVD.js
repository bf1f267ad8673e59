import{a as i,b as f,c as r}from"./chunk-72U23JSH.js";import{Za as t,x as o}from"./chunk-465JP4UF.js";var p=()=>i()&&t("notify",o("notify"),f(),r,o("notify.help"));export{p as a};
