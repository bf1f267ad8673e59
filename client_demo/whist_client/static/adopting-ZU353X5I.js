import{a,b,c,d,e,f}from"./chunk-TRCD3HPZ.js";import"./chunk-7OYS33QD.js";import"./chunk-465JP4UF.js";export{d as adopt,e as adoptHere,c as belongings,a as earlierPlayers,b as keyIn,f as linkEntry};
