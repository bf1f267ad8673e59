import{a,b,c,d,e,f}from"./chunk-5OWXJZ2A.js";import"./chunk-7SNCEXSG.js";import"./chunk-GHDVOBIP.js";export{d as adopt,e as adoptHere,c as belongings,a as earlierPlayers,b as keyIn,f as linkEntry};
