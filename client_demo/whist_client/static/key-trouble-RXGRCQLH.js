import{a,b}from"./chunk-DXRZURMP.js";import"./chunk-7KX3DTGK.js";import"./chunk-MUIET3T3.js";import"./chunk-FUMFAGAC.js";export{a as troubleLines,b as troublePaper};
