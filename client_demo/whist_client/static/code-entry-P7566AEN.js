import{a}from"./chunk-ASRH3E7J.js";import"./chunk-A23JMGEW.js";export{a as codeEntry};
