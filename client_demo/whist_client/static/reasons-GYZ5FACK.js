import{a,b,c,d}from"./chunk-WO2UADP6.js";import"./chunk-JTC7QVVC.js";export{c as hintText,b as reasonText,a as sentence,d as whyText};
