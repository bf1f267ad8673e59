import{a,b}from"./chunk-B623JTOS.js";import"./chunk-I5NVPDJL.js";export{a as deleteRows,b as openRows};
