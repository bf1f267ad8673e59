import{a,b}from"./chunk-ZQVNLEBM.js";import"./chunk-TLFO2IHG.js";import"./chunk-JTC7QVVC.js";export{b as adopt,a as keyIn};
