import{a,b}from"./chunk-I2LWOF2P.js";import"./chunk-ZJTZYTVN.js";import"./chunk-7RIBI6WU.js";import"./chunk-I5NVPDJL.js";export{b as conditionsPanel,a as panel};
