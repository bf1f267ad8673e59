import{a,b,c}from"./chunk-QTAJ32BO.js";import"./chunk-GHDVOBIP.js";export{a as SOUNDS,b as play,c as sound};
