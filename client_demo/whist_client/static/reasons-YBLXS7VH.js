import{a,b,c,d}from"./chunk-S4MEAKTH.js";import"./chunk-GHDVOBIP.js";export{c as hintText,b as reasonText,a as sentence,d as whyText};
