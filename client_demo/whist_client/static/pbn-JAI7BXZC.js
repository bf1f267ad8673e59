import{a}from"./chunk-ANPR7Z5M.js";import"./chunk-BNVTQI5V.js";import"./chunk-FUMFAGAC.js";export{a as downloadPbn};
