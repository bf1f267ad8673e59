import{a,b}from"./chunk-G3JYFDDT.js";import"./chunk-HGOWBLTG.js";import"./chunk-FUMFAGAC.js";export{b as askAbout,a as heedKnocks};
