import{a,b}from"./chunk-B623JTOS.js";import"./chunk-GHDVOBIP.js";export{a as deleteRows,b as openRows};
