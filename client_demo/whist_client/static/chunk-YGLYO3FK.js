import{a as i,b as f,c as r}from"./chunk-FCOUV3X5.js";import{Za as t,x as o}from"./chunk-FUMFAGAC.js";var p=()=>i()&&t("notify",o("notify"),f(),r,o("notify.help"));export{p as a};
