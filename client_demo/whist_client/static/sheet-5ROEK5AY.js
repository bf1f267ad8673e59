import{a,b,c}from"./chunk-SV7GD2NR.js";import"./chunk-FEKHLKVZ.js";import"./chunk-K7V3X4X2.js";import"./chunk-FUMFAGAC.js";export{a as openReview,c as panel,b as sheet};
