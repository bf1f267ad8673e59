import{a}from"./chunk-OVDTM72U.js";import"./chunk-GHDVOBIP.js";export{a as codeEntry};
