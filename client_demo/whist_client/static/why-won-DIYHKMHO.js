import{a}from"./chunk-SQLGHOW6.js";import"./chunk-JTC7QVVC.js";export{a as whyWon};
