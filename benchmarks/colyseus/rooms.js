// Two ways of sending the same events from a Colyseus room.
import { Room } from "@colyseus/core";

import { SEATS, Whist } from "./whist.js";

/** @import { Client } from "@colyseus/core" */
/** @import { Event, Layout } from "./whist.js" */

/** One message for each viewer and move, holding all of the move's events. */
export class ArrayRoom extends Room {
  maxClients = 4;
  // There is no synchronised state, so don't charge every room for a timer at 20 Hz.
  patchRate = 3_600_000;
  /** @type {Client[]} */
  seats = [];
  game = new Whist([]);

  /** @param {{deals?: Layout[]}} options */
  onCreate({ deals = [] }) {
    this.game.presets = deals;
    this.onMessage("start", (client) => {
      if (client !== this.clients[0]) this.refuse(client, "not_host");
      else if (this.game.number || this.clients.length < 4) this.refuse(client, "not_allowed");
      else this.tell(this.game.deal());
    });
    this.onMessage("play", (client, message) => {
      const seat = this.seats.indexOf(client);
      const refusal = this.game.refusal(seat, message?.card, message?.turn);
      if (refusal) this.refuse(client, refusal);
      else this.tell(this.game.play(seat, message.card));
    });
    this.onMessage("ready", (client) => {
      const events = this.game.ready(this.seats.indexOf(client));
      if (events.length) this.tell(events);
    });
  }

  /** @param {Client} client @param {{seat: string}} options */
  onJoin(client, options) {
    const seat = SEATS.indexOf(options.seat);
    if (seat < 0 || this.seats[seat]) throw new Error("seat_taken");
    this.seats[seat] = client;
    client.send("joined", { table: this.roomId, seat: options.seat });
  }

  /** @param {Client} client @param {string} code */
  refuse(client, code) {
    client.send("error", { code });
  }

  /** What is public is encoded once. Only a move's last event can be a turn.
   * @param {Event[]} events */
  tell(events) {
    const { turn, legal, hands } = this.game;
    if (turn < 0) return this.broadcast("events", events);
    const deal = events.find((event) => event.type === "deal");
    const except = this.seats[turn];
    if (deal) {
      this.seats.forEach((client, seat) => {
        deal.hand = hands[seat];
        if (client !== except) client.send("events", events);
      });
      deal.hand = hands[turn];
    } else {
      this.broadcast("events", events, { except });
    }
    events[events.length - 1].legal = legal;
    except.send("events", events);
  }
}

/** A room message for each event, as Colyseus's documentation shows. */
export class MessageRoom extends ArrayRoom {
  /** @param {Event[]} events */
  tell(events) {
    const { turn, legal, hands } = this.game;
    for (const { type, ...fields } of events) {
      if (type === "deal") {
        this.seats.forEach((client, seat) => client.send(type, { ...fields, hand: hands[seat] }));
      } else if (type === "turn") {
        const except = this.seats[turn];
        this.broadcast(type, fields, { except });
        except.send(type, { seq: fields.seq, seat: fields.seat, legal });
      } else {
        this.broadcast(type, fields);
      }
    }
  }
}
