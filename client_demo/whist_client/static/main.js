import"./chunk-A23JMGEW.js";
