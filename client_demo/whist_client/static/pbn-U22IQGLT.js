import{a}from"./chunk-F5KODFXV.js";import"./chunk-BNVTQI5V.js";import"./chunk-465JP4UF.js";export{a as downloadPbn};
