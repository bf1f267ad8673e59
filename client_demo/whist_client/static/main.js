import"./chunk-FUMFAGAC.js";
