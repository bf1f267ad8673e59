import{a,b}from"./chunk-YQMMMJRH.js";import"./chunk-GZ5N4QER.js";import"./chunk-M4MCWM64.js";import"./chunk-A23JMGEW.js";export{a as troubleLines,b as troublePaper};
