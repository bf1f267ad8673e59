// Serves on a free port of the loopback address. The argument is "messages" or "arrays".
import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { ArrayRoom, MessageRoom } from "./rooms.js";

// Pings as seldom as our server does; the default of 3 s would cost Colyseus more.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("whist", process.argv[2] === "arrays" ? ArrayRoom : MessageRoom);
await server.listen(0, "127.0.0.1", 4096);

const { port } = /** @type {import("node:net").AddressInfo} */ (transport.server?.address());
console.log(`Colyseus is open at http://127.0.0.1:${port}/`);
