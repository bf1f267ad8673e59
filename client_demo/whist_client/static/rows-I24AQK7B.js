import{a,b}from"./chunk-B623JTOS.js";import"./chunk-465JP4UF.js";export{a as deleteRows,b as openRows};
