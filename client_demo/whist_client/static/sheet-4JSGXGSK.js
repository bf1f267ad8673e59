import{a,b,c}from"./chunk-43OIFHSB.js";import"./chunk-54O26XXE.js";import"./chunk-QRMTO5KH.js";import"./chunk-465JP4UF.js";export{a as openReview,c as panel,b as sheet};
