function n(t,c,o){let e=URL.createObjectURL(new Blob([c],{type:o}));Object.assign(document.createElement("a"),{href:e,download:t}).click(),setTimeout(()=>URL.revokeObjectURL(e),6e4)}export{n as a};
