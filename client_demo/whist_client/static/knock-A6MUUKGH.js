import{a,b}from"./chunk-G7AC76FI.js";import"./chunk-V3JJF2EU.js";import"./chunk-A23JMGEW.js";export{b as askAbout,a as heedKnocks};
