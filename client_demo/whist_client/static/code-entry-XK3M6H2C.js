import{a}from"./chunk-FPRNE3JV.js";import"./chunk-JTC7QVVC.js";export{a as codeEntry};
