import{a,b,c}from"./chunk-SYFMQE5Y.js";import"./chunk-ANTHROP2.js";import"./chunk-VMUX5F6P.js";import"./chunk-JTC7QVVC.js";export{a as openReview,c as panel,b as sheet};
