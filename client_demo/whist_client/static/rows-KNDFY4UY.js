import{a,b}from"./chunk-B623JTOS.js";import"./chunk-A23JMGEW.js";export{a as deleteRows,b as openRows};
