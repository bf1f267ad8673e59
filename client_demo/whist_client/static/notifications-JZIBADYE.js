import{a,b,c,d}from"./chunk-XBFUSSO4.js";import"./chunk-IGAXG5UP.js";import"./chunk-I5NVPDJL.js";export{a as canNotify,b as isNotified,d as keepInStep,c as setNotified};
