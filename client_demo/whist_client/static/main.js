import{tb as a}from"./chunk-JTC7QVVC.js";export{a as modules};
