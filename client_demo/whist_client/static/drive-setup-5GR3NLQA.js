import{a,b}from"./chunk-4EAHCPJV.js";import"./chunk-3PT3AQLW.js";import"./chunk-HJPH7P7V.js";import"./chunk-FUMFAGAC.js";export{b as conditionsPanel,a as panel};
