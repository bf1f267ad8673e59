import"./chunk-GHDVOBIP.js";
