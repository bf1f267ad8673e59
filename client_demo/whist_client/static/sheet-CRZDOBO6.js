import{a,b,c}from"./chunk-GJYB5OJD.js";import"./chunk-OURTFMBI.js";import"./chunk-RA2V6DCE.js";import"./chunk-A23JMGEW.js";export{a as openReview,c as panel,b as sheet};
