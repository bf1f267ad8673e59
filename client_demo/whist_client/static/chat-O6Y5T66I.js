import{a,b,c}from"./chunk-AYQD3ODT.js";import"./chunk-GHDVOBIP.js";export{a as chat,c as panel,b as speaking};
