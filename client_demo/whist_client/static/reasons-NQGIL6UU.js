import{a,b,c,d}from"./chunk-AUPZ5GOW.js";import"./chunk-A23JMGEW.js";export{c as hintText,b as reasonText,a as sentence,d as whyText};
