import{a,b}from"./chunk-A6DX4VHQ.js";import"./chunk-G3AMSC5L.js";import"./chunk-ZNYPUGIO.js";import"./chunk-GHDVOBIP.js";export{b as conditionsPanel,a as panel};
