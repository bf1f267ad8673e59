import{a,b,c,d}from"./chunk-M357PNSI.js";import"./chunk-2D7GWC6Q.js";import"./chunk-A23JMGEW.js";export{a as canNotify,b as isNotified,d as keepInStep,c as setNotified};
