// Names that the page's JSDoc uses everywhere.

type Seat = Wire.Play["seat"];
type Side = keyof Wire.Pair;
type Level = NonNullable<Wire.Create["level"]>;
type Pace = NonNullable<Wire.Create["pace"]>;
type Player = Wire.Seats[Seat];

/** An event or a snapshot: whatever has a place in a table's order. */
type Numbered = Extract<Wire.ServerMessage, { seq: number }>;
type TableEvent = Exclude<Numbered, Wire.Snapshot>;
type MessageOf<T> = Extract<Wire.ServerMessage, { type: T }>;

type VNode = { selector: string; props: Record<string, any>; children: Array<VNode | string> };
type Content = VNode | string | number | false | null | undefined | Content[];

type Sitting = import("../client_demo/whist_client/web/model/sitting.js").Sitting;
type Drive = import("../client_demo/whist_client/web/model/drive.js").Drive;
type Club = import("../client_demo/whist_client/web/model/club.js").Club;
type Presenter = import("../client_demo/whist_client/web/screens/table/presenter.js").Presenter;

/** A screen. `close` is called when another takes its place. */
type Scene = {
  title(): string;
  view(): Content;
  /** What can't wait until an open panel is closed, and so is shown in it. */
  alert?(): Content;
  close?(): void;
  onkeydown?(event: KeyboardEvent): void;
};
/** One that is `over` goes back, when closed, to the panel from which it was opened. */
type Panel = Scene & { wide?: boolean; over?: boolean };

/** A drive's hall, or a club's members, as something to add names to. */
type NameList = {
  ask(command: Wire.ReadNames): Promise<Wire.ServerMessage>;
  has(name: string): boolean;
  /** Whether it was done. */
  add(names: string[]): Promise<boolean>;
};

/** What the router hands to a lazy screen. */
type Visit = {
  code: string;
  notice: string;
  tableScene(source: Source, options?: TableOptions): Scene;
};

/** The answers that are not named after their question. */
type Answers = {
  peek: "lobby";
  compare: "comparison";
  analyse: "analysis";
  export: "pbn";
  ping: "pong";
  practise: "positions";
  try_card: "tried";
  play_on: "played_on";
  hello: "me";
  rename: "me";
  give_up: "me";
  learned: "me";
  choose_portrait: "me";
  import_rubbers: "me";
  add_deal: "me";
  subscribe: "me";
  unsubscribe: "me";
  new_key: "me";
  erase: "erased";
  device_link: "invite";
  list_tables: "tables";
  read_names: "names";
  follow: "tournament";
  open_club: "club";
  join_club: "club";
  peek_club: "club_door";
  club_invite: "invite";
  open_tournament: "tournament";
};
type AnswerTo<C extends { type: string }> = MessageOf<
  C["type"] extends keyof Answers ? Answers[C["type"]] : C["type"]
>;

/** What a table tells one of its viewers, in order. */
type Told = Exclude<Wire.ServerMessage, Wire.Error | Wire.Left | Wire.Pong>;

type Follower = {
  told(message: Told): void;
  /** A command was refused, and the table goes on. */
  refused(error: Wire.Error): void;
  ended(why: Wire.Error | Wire.Left): void;
  lost(): void;
};

/** What feeds the table's screen: a `Session` on the socket, or a script. */
interface Source {
  online: boolean;
  follow(follower: Follower): void;
  /** Whether it went. */
  send(command: Wire.ClientFrame): boolean;
  ask<C extends Wire.ClientFrame>(
    command: C,
    signal?: AbortSignal,
  ): Promise<AnswerTo<C> | Wire.Error>;
  /** Where my pace is not one of the table's settings to change: asks for it afresh. */
  repace?(): void;
  close(): void;
}

/** How a lesson or a tournament dresses the table. A view that returns nothing leaves the usual one. */
type TableOptions = {
  ended?(why: Wire.Error | Wire.Left): void;
  /** Called as each message is put on show, which may be later than it was told. */
  shown?(message: Numbered, sitting: Sitting): void;
  /** A strip above the cloth. */
  banner?(sitting: Sitting): Content;
  /** Tags before the table's own. */
  tags?(): Content[];
  /** The column beside the table, on a wide screen. */
  beside?(sitting: Sitting): Content;
  prompt?(sitting: Sitting): string | undefined;
  /** In place of the prompt's line. The note is why a card was refused, or a hint. */
  teacher?(sitting: Sitting, note: string): Content;
  /** Whether each turn of the first deal comes with a hint. */
  coached?: boolean;
  underResult?(sitting: Sitting): Content;
  /** In place of the button for the next round, once a tournament's table has had all its deals. */
  afterLastDeal?(sitting: Sitting): Content;
  tools?(sitting: Sitting, usual: Content[]): Content;
  /** What lies on the cloth while no deal is in play. */
  interval?(sitting: Sitting): Content;
};

interface Window {
  earlySocket?: WebSocket;
  pageModules: Record<string, () => unknown>;
}
