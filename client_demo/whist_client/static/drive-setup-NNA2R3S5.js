import{a,b}from"./chunk-UFZOV2GX.js";import"./chunk-MKOYI5MU.js";import"./chunk-EWJMPB7F.js";import"./chunk-A23JMGEW.js";export{b as conditionsPanel,a as panel};
