import"./chunk-I5NVPDJL.js";
