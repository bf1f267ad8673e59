import{a,b}from"./chunk-A6BRQEO3.js";import"./chunk-5OWXJZ2A.js";import"./chunk-7SNCEXSG.js";import"./chunk-GHDVOBIP.js";export{a as troubleLines,b as troublePaper};
