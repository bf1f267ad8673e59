import{a,b}from"./chunk-AVKBAGGU.js";import"./chunk-465JP4UF.js";export{b as saveLinkButton,a as saveLinkOffer};
