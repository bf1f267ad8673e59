import{a}from"./chunk-LJEAOBU3.js";import"./chunk-I5NVPDJL.js";export{a as codeEntry};
