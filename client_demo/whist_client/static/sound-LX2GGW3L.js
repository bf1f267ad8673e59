import{a,b,c}from"./chunk-PUVNALIY.js";import"./chunk-I5NVPDJL.js";export{a as SOUNDS,b as play,c as sound};
