import{a}from"./chunk-ATJLNNBA.js";import"./chunk-BNVTQI5V.js";import"./chunk-GHDVOBIP.js";export{a as downloadPbn};
