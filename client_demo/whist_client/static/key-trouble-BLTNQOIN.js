import{a,b}from"./chunk-NOLPXQM3.js";import"./chunk-CBBW5QFR.js";import"./chunk-7WOFUSKI.js";import"./chunk-I5NVPDJL.js";export{a as troubleLines,b as troublePaper};
