import{a}from"./chunk-VFMKDF6B.js";import"./chunk-RDMECZOM.js";import"./chunk-JTC7QVVC.js";export{a as downloadPbn};
