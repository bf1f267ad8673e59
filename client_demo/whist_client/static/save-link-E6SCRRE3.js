import{a,b}from"./chunk-3A7WAZ6Z.js";import"./chunk-GHDVOBIP.js";export{b as saveLinkButton,a as saveLinkOffer};
