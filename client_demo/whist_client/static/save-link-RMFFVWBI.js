import{a,b}from"./chunk-CV55X7OD.js";import"./chunk-A23JMGEW.js";export{b as saveLinkButton,a as saveLinkOffer};
