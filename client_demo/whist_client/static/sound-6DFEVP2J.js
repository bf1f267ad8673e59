import{a,b,c}from"./chunk-K4TUCZSL.js";import"./chunk-JTC7QVVC.js";export{a as SOUNDS,b as play,c as sound};
