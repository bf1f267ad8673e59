import{a}from"./chunk-5GTYBHSL.js";import"./chunk-FUMFAGAC.js";export{a as codeEntry};
