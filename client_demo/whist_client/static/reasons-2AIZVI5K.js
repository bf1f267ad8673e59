import{a,b,c,d}from"./chunk-X24PDNOV.js";import"./chunk-FUMFAGAC.js";export{c as hintText,b as reasonText,a as sentence,d as whyText};
