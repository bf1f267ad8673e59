import{a}from"./chunk-G43QMNKQ.js";import"./chunk-BNVTQI5V.js";import"./chunk-A23JMGEW.js";export{a as downloadPbn};
