import{a,b,c}from"./chunk-KMISZTR4.js";import"./chunk-I5NVPDJL.js";export{a as chat,c as panel,b as speaking};
