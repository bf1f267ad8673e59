import{a as i,b as f,c as r}from"./chunk-XBFUSSO4.js";import{Za as t,x as o}from"./chunk-I5NVPDJL.js";var p=()=>i()&&t("notify",o("notify"),f(),r,o("notify.help"));export{p as a};
