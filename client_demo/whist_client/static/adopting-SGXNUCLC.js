import{a,b,c,d,e,f}from"./chunk-CBBW5QFR.js";import"./chunk-7WOFUSKI.js";import"./chunk-I5NVPDJL.js";export{d as adopt,e as adoptHere,c as belongings,a as earlierPlayers,b as keyIn,f as linkEntry};
