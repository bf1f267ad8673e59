import{a,b}from"./chunk-6KY277KY.js";import"./chunk-V7QTCDSJ.js";import"./chunk-JTC7QVVC.js";export{b as conditionsPanel,a as panel};
