import{a,b}from"./chunk-ZX34RZXW.js";import"./chunk-3OZN7PE4.js";import"./chunk-KRR34CDF.js";import"./chunk-465JP4UF.js";export{b as conditionsPanel,a as panel};
