import{a,b,c}from"./chunk-RKNQMM2X.js";import"./chunk-FUMFAGAC.js";export{a as chat,c as panel,b as speaking};
