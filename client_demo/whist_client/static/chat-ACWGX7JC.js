import{a,b,c}from"./chunk-EOLPNWH2.js";import"./chunk-465JP4UF.js";export{a as chat,c as panel,b as speaking};
