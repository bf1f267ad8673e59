import{a,b,c}from"./chunk-D6IAZ4FU.js";import"./chunk-KQEF36W5.js";import"./chunk-ANUUVD7J.js";import"./chunk-I5NVPDJL.js";export{a as openReview,c as panel,b as sheet};
