import{a,b,c,d}from"./chunk-PNUKW4TZ.js";import"./chunk-465JP4UF.js";export{c as hintText,b as reasonText,a as sentence,d as whyText};
