// How each event changes a snapshot; the twin of whist_protocol/fold.py.

const TALK_KEPT = 200;
const ARRIVALS = ["joined", "returned", "let_in", "reclaimed"];

/** Brings `table` up to `event`, in place. @param {Wire.Snapshot} table @param {TableEvent} event */
export function fold(table, event) {
  table.seq = event.seq;
  if (table.deal) foldPlay(table, table.deal, event);
  switch (event.type) {
    case "deal":
      return startDeal(table, event);
    case "game_won":
      if (event.side) table.games[event.side].push(event.value);
      table.sheet[table.sheet.length - 1].game = { side: event.side, value: event.value };
      break;
    case "rubber_won":
      table.rubber = { side: event.side, value: event.value };
      break;
    case "seat":
      return changeSeat(table, event);
    case "chat":
      return note(table, event, "chat", event.text);
    case "host":
      table.host = event.seat;
      table.owner = event.owner;
      if (event.deserted) clearTalk(table);
      break;
    case "settings":
      if (event.settings.listed && !table.settings.listed) clearTalk(table); // said among friends
      table.settings = event.settings;
      break;
    case "ready":
      table.ready = event.seats;
      break;
    case "leavers":
      table.leavers = event.leavers;
      break;
    case "knocks":
      table.knocks = event.seats;
      break;
    case "waiting":
      table.waiting = event.waiting;
      break;
    case "waiting_chat": {
      const { seq, person, name, text } = event;
      const lines = [...(table.waiting_talk ?? []), { seq, person, name, text }];
      table.waiting_talk = lines.slice(-TALK_KEPT);
      break;
    }
    case "totals":
      table.totals = event.totals;
  }
}

/** @param {Wire.Snapshot} table @param {Wire.Deal} deal @param {TableEvent} event */
function foldPlay(table, deal, event) {
  switch (event.type) {
    case "turn_up":
      deal.turn_up = event.card;
      deal.trump = event.trump;
      break;
    case "trumps":
      deal.trump = event.trump;
      break;
    case "turn":
      deal.turn = { seq: event.seq, seat: event.seat, legal: event.legal, claim: event.claim };
      break;
    case "card_played":
      deal.played.push({ seat: event.seat, card: event.card });
      deal.turn = deal.take_back = null;
      deal.hand = deal.hand?.filter((card) => card !== event.card);
      break;
    case "claimed":
      deal.claimed = event.seat;
      deal.turn = null;
      break;
    case "take_back_asked":
      deal.take_back = event.request;
      break;
    case "take_back_dropped":
    case "taken_back": // the snapshot that follows does the rest
      deal.take_back = null;
      break;
    case "turn_up_taken":
      deal.turn_up_taken = true;
      break;
    case "trick_won":
      deal.tricks = event.tricks;
      deal.last_winner = event.seat;
      break;
    case "score": {
      const { tricks, trick_points, honours_held, honour_points, points, honours_void } = event;
      const line = { tricks, trick_points, honours_held, honour_points, points, honours_void };
      table.sheet.push({
        number: deal.number,
        ...line,
        assisted: event.assisted,
        players: sitters(table),
      });
      deal.assisted = event.assisted;
      table.phase = "between_deals";
      table.points = points;
      deal.honours = event.honours;
    }
  }
}

/** @param {Wire.Snapshot} table @param {Wire.Dealt} event */
function startDeal(table, { number, dealer, preset, points, games, hand, new_sheet }) {
  if (table.rubber || new_sheet) table.sheet = [];
  table.rubber = null;
  table.phase = "playing";
  table.ready = [];
  table.points = points;
  table.games = games;
  table.deal = {
    number,
    dealer,
    preset,
    hand,
    turn_up: null,
    trump: "S", // until the `turn_up` or `trumps` event that follows
    turn_up_taken: false,
    played: [],
    tricks: { NS: 0, EW: 0 },
    honours: [],
    visitors: {},
    seen: [],
    earlier: [],
  };
}

/** @param {Wire.Snapshot} table */
function sitters({ seats, people }) {
  const each = Object.entries(seats).map(([seat, { name }]) => {
    return [seat, { name, person: people?.[/** @type {Seat} */ (seat)]?.id }];
  });
  return Object.fromEntries(each);
}

/** @param {Wire.Snapshot} table @param {Wire.SeatChanged} event */
function changeSeat(table, event) {
  const { seat, player, reason, person } = event;
  const before = table.seats[seat];
  if (table.deal && table.phase === "playing") {
    changeInMidDeal(table.deal, event, before, table.people?.[seat]?.id);
  }
  if (["left", "removed"].includes(reason) && before.kind === "human") note(table, event, reason);
  table.seats[seat] = player;
  table.people = { ...table.people };
  if (person) table.people[seat] = person;
  else delete table.people[seat];
  if (ARRIVALS.includes(reason)) note(table, event, reason);
}

/** @param {Wire.Deal} deal @param {Wire.SeatChanged} event @param {Player} before @param {string} [old] its person */
function changeInMidDeal(deal, { seat, reason, player: { name }, person }, before, old) {
  const id = person?.id;
  const isNow = (/** @type {Wire.Seen} */ each) => each.person === id && each.seat === seat;
  const seen = (deal.seen ?? [])
    .filter((each) => each.let_in || !isNow(each))
    .map((each) => (each.person === id ? { ...each, name } : each));
  if (old && old !== id) seen.push({ person: old, seat, name: before.name });
  if (id && reason === "let_in" && !seen.some(isNow)) {
    seen.push({ person: id, seat, name, let_in: true });
  }
  deal.seen = seen;
  deal.visitors = Object.fromEntries(seen.map((each) => [each.seat, each.name]));
  if (reason === "status" || reason === "renamed") return;
  const earlier = deal.earlier ?? [];
  const since = Math.max(0, ...earlier.map((stint) => (stint.seat === seat ? stint.until : 0)));
  if (deal.played.slice(since).some((play) => play.seat === seat)) {
    deal.earlier = [...earlier, { seat, player: before, until: deal.played.length, person: old }];
  }
}

/**
 * @param {Wire.Snapshot} table
 * @param {{ seq: number, seat: Seat }} event
 * @param {string} kind
 * @param {string} [text]
 */
function note(table, { seq, seat }, kind, text) {
  const whose = { seat, name: table.seats[seat].name, person: table.people?.[seat] };
  table.talk = [...table.talk, { seq, kind, text, ...whose }].slice(-TALK_KEPT);
}

/** @param {Wire.Snapshot} table */
function clearTalk(table) {
  table.talk = [];
  table.waiting_talk = [];
}
