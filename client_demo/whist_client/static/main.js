import"./chunk-465JP4UF.js";
