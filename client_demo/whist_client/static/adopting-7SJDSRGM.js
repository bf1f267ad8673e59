import{a,b,c,d,e,f}from"./chunk-GZ5N4QER.js";import"./chunk-M4MCWM64.js";import"./chunk-A23JMGEW.js";export{d as adopt,e as adoptHere,c as belongings,a as earlierPlayers,b as keyIn,f as linkEntry};
