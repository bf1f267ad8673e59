import{a,b,c,d}from"./chunk-ECJ4G5YA.js";import"./chunk-I5NVPDJL.js";export{c as hintText,b as reasonText,a as sentence,d as whyText};
