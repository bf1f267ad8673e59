import{a,b,c}from"./chunk-4FJN5GME.js";import"./chunk-465JP4UF.js";export{a as SOUNDS,b as play,c as sound};
