import{a,b}from"./chunk-IID6E6HM.js";import"./chunk-4FJN5GME.js";import"./chunk-465JP4UF.js";export{b as askAbout,a as heedKnocks};
