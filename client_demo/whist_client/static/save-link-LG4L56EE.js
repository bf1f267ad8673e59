import{a,b}from"./chunk-S3YOBY46.js";import"./chunk-I5NVPDJL.js";export{b as saveLinkButton,a as saveLinkOffer};
