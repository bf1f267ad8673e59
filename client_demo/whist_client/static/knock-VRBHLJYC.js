import{a,b}from"./chunk-6HKCQOHM.js";import"./chunk-QTAJ32BO.js";import"./chunk-GHDVOBIP.js";export{b as askAbout,a as heedKnocks};
