import{a,b,c}from"./chunk-HGOWBLTG.js";import"./chunk-FUMFAGAC.js";export{a as SOUNDS,b as play,c as sound};
