// Names that the page's JSDoc uses everywhere.

type Seat = Wire.Play["seat"];
type Side = Wire.Win["side"];
type Level = NonNullable<Wire.Create["level"]>;
type Pace = NonNullable<Wire.Create["pace"]>;
type Player = Wire.Seats[Seat];

/** An event or a snapshot: whatever has a place in a table's order. */
type Numbered = Extract<Wire.ServerMessage, { seq: number }>;
type TableEvent = Exclude<Numbered, Wire.Snapshot>;
type MessageOf<T> = Extract<Wire.ServerMessage, { type: T }>;

/** The name of a string in the language files. */
type Phrase = keyof typeof import("../client_demo/whist_client/web/lang/en.json");

type VNode = { selector: string; props: Record<string, any>; children: Array<VNode | string> };
type Content = VNode | string | number | false | null | undefined | Content[];

type Session = import("../client_demo/whist_client/web/net/session.js").Session;
type Sitting = import("../client_demo/whist_client/web/table/sitting.js").Sitting;
