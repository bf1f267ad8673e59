import{a,b}from"./chunk-YAUVYSVA.js";import"./chunk-PUVNALIY.js";import"./chunk-I5NVPDJL.js";export{b as askAbout,a as heedKnocks};
