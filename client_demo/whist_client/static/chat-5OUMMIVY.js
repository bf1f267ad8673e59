import{a,b,c}from"./chunk-HAR4RI7A.js";import"./chunk-JTC7QVVC.js";export{a as chat,c as panel,b as speaking};
