import{a,b,c,d,e,f}from"./chunk-7KX3DTGK.js";import"./chunk-MUIET3T3.js";import"./chunk-FUMFAGAC.js";export{d as adopt,e as adoptHere,c as belongings,a as earlierPlayers,b as keyIn,f as linkEntry};
