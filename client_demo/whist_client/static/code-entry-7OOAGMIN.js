import{a}from"./chunk-MYFLNG4Y.js";import"./chunk-465JP4UF.js";export{a as codeEntry};
