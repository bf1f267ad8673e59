import{a,b}from"./chunk-3JPSB27J.js";import"./chunk-FUMFAGAC.js";export{b as saveLinkButton,a as saveLinkOffer};
