import{a as i,b as f,c as r}from"./chunk-M357PNSI.js";import{Za as t,x as o}from"./chunk-A23JMGEW.js";var p=()=>i()&&t("notify",o("notify"),f(),r,o("notify.help"));export{p as a};
