import{a,b,c}from"./chunk-V3JJF2EU.js";import"./chunk-A23JMGEW.js";export{a as SOUNDS,b as play,c as sound};
