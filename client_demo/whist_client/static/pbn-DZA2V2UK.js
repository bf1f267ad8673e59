import{a}from"./chunk-ZMVMDDX6.js";import"./chunk-BNVTQI5V.js";import"./chunk-I5NVPDJL.js";export{a as downloadPbn};
