import{a,b,c}from"./chunk-S3W4XNVX.js";import"./chunk-SVBOJV2X.js";import"./chunk-GFXLFUZI.js";import"./chunk-GHDVOBIP.js";export{a as openReview,c as panel,b as sheet};
