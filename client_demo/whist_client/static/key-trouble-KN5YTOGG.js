import{a,b}from"./chunk-ZP4HICXA.js";import"./chunk-TRCD3HPZ.js";import"./chunk-7OYS33QD.js";import"./chunk-465JP4UF.js";export{a as troubleLines,b as troublePaper};
