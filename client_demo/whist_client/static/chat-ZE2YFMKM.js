import{a,b,c}from"./chunk-6F3SDAR3.js";import"./chunk-A23JMGEW.js";export{a as chat,c as panel,b as speaking};
