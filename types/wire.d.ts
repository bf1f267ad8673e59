// Generated from the wire's schema by `npm run types`. Do not edit.

export as namespace Wire;

/** What a client sends: one command. */
export type ClientFrame = Create | Join | CutIn | Resume | Watch | Peek | Start | PlayCard | TakeBack | AnswerTakeBack | Claim | Ready | Say | Leave | Ping | ChangeSeat | Cut | Configure | Remove | Knock | LetIn | CallStandIn | Back | AskHint | AskReview | AskAnalysis | Export | AskInvite | AskWhy | AskPar | ListTables | FindTable | AskAbout | Hello | AskMe | Rename | GiveUp | Learned | ChoosePortrait | ImportRubbers | AddDeal | NewKey | DeviceLink | AskRecord | AskData | Erase | Practise | TryCard | PlayOn | AskWeakSpots | OpenTournament | Enter | Follow | Rematch | Compare | ChoosePartner | ChooseWay | RenameEntrant | GoHome | RemoveEntrant | LetBack | MergeEntrants | ReadNames | AddHallPlayer | AddHallPlayers | AddTable | ConfigureDrive | Begin | HallResult | ClearResult | NextRound | CardTotal | Undo | Pause | EndDrive | AskScoreCards | OpenClub | PeekClub | JoinClub | LeaveClub | GoToClubTable | AskSeason | AskCalendar | AskClubInvite | AddMembers | ConfigureClub | ChangeLink | AdmitMember | RemoveMember | ChangeMember | MatchMember | EndSeason | TakeOverDrive | AskPushKey | Subscribe | Unsubscribe | Visibility;

/** An answer or an event. */
export type ServerMessage = Joined | Snapshot | Left | Error | Pong | Lobby | Invite | Hint | Review | Analysis | Pbn | Why | Par | Queued | Knocking | May | Tables | About | Me | MyRecord | MyData | Erased | SignedOut | Tournament | DriveChat | Progress | Names | ScoreCards | Comparison | Tried | Positions | PlayedOn | WeakSpots | Club | ClubDoor | ClubLeft | Season | ClubCalendar | PushKey | Dealt | TurnUp | Trumps | Turn | CardPlayed | TurnUpTaken | TrickWon | Score | GameWon | RubberWon | SeatChanged | Chat | HostChanged | SettingsChanged | ReadyChanged | TotalsChanged | LeaversChanged | KnocksChanged | WaitingChanged | WaitingChat | CutMade | Claimed | TakeBackAsked | TakeBackDropped | TakenBack;

/** What the server sends: all that one move caused, in order. */
export type ServerFrame = Array<ServerMessage>;

/** Opens a table with bots in the other three seats. The sender is its host. */
export type Create = {
  type: "create";
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** The opponents' level. */
  level?: "easy" | "expert" | "hard" | "normal";
  seat?: "E" | "N" | "S" | "W";
  /** How long bots pause. */
  pace?: "fast" | "instant" | "normal" | "slow";
  /** Wait for `start` instead of dealing at once. */
  wait?: boolean;
  /** Whether honours score: by default, in Short. */
  honours?: boolean | null;
  /** Dealt in this order before shuffling starts. */
  deals?: Array<Layout> | null;
  /** From a review. It sets the deal, the seat, the levels and the rules. */
  deal_code?: string | null;
  /** By default Short Whist with a turn-up. */
  rules?: Rules | null;
  /** The level of a bot whose partner is a person. */
  partner?: "easy" | "expert" | "hard" | "normal";
  /** Not read: there is one protocol. */
  protocol?: number | null;
  /** Offer the table to strangers. */
  listed?: boolean;
  /** The sender is a program, and the table is to be told so. */
  program?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** A whole deal before the first lead. */
export type Layout = {
  dealer: "E" | "N" | "S" | "W";
  /** One of the dealer's 13 cards. A rotation has no use for it. */
  turn_up?: string | null;
  hands: Hands;
};

/** The cards of each seat. */
export type Hands = {
  E: Array<string>;
  N: Array<string>;
  S: Array<string>;
  W: Array<string>;
};

/** The game that a table plays, and how it finds trumps. */
export type Rules = {
  game?: "classic" | "short" | "tricks";
  /** Classic's points, 3 to 21, or Tricks' deals, 1 to 32. Short has none. */
  length?: number | null;
  /** One for each deal, round and round; null for a turn-up. */
  trumps?: Array<"C" | "D" | "H" | "NT" | "S"> | null;
};

/** Takes a bot's seat and its cards, at any moment. */
export type Join = {
  type: "join";
  /** The table's code. Letter case, spaces and hyphens don't matter. */
  table: string;
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** By default the host's partner's, else the first bot's clockwise. */
  seat?: "E" | "N" | "S" | "W" | null;
  /** Not read: there is one protocol. */
  protocol?: number | null;
  /** The sender is a program, and the table is to be told so. */
  program?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** As `join` where a bot has a seat. At a table of four people, waits for a turn to play. */
export type CutIn = {
  type: "cut_in";
  /** The table's code. Letter case, spaces and hyphens don't matter. */
  table: string;
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** The sender is a program, and the table is to be told so. */
  program?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Returns to one's seat. Several connections may share it. */
export type Resume = {
  type: "resume";
  /** The table's code. Letter case, spaces and hyphens don't matter. */
  table: string;
  /** From `joined`. */
  token: string;
  /** Not read: there is one protocol. */
  protocol?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Follows what is public at a table. */
export type Watch = {
  type: "watch";
  /** The table's code. Letter case, spaces and hyphens don't matter. */
  table: string;
  /** Not read: there is one protocol. */
  protocol?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks who sits at a table, without going there. Answered by `lobby`. */
export type Peek = {
  type: "peek";
  /** The table's code. Letter case, spaces and hyphens don't matter. */
  table: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Deals at a waiting table. Host only. */
export type Start = {
  type: "start";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Plays a card. */
export type PlayCard = {
  type: "play";
  card: string;
  /** If given, it must be the `seq` of the open turn. */
  turn?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Takes one's last card back, with all played since, once the other people agree. */
export type TakeBack = {
  type: "take_back";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Agrees to the open request, or refuses it. The asker withdraws it by refusing. */
export type AnswerTakeBack = {
  type: "answer_take_back";
  agree: boolean;
  /** If given, it must be the open request's `seq`. */
  request?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Claims the remaining tricks, on lead. It stands only if the `turn` said that it would. */
export type Claim = {
  type: "claim";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the next deal. It does nothing except between deals. */
export type Ready = {
  type: "ready";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Says something to the table. Seated players only. */
export type Say = {
  type: "chat";
  text: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Gives the seat to a bot for good, or stops watching. */
export type Leave = {
  type: "leave";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Answered by `pong`, at a table or not. */
export type Ping = {
  type: "ping";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Swaps two seats, while waiting or between rubbers. Only the host may move another person. */
export type ChangeSeat = {
  type: "change_seat";
  /** The seat to move to. */
  seat: "E" | "N" | "S" | "W";
  /** Who moves; by default the sender. */
  mover?: "E" | "N" | "S" | "W" | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Cuts for partners, while waiting or between rubbers. Host only. */
export type Cut = {
  type: "cut";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Changes the settings that it names. Any player may change the pace; the rest is the host's. Honours can change only while waiting or between rubbers. */
export type Configure = {
  type: "configure";
  level?: "easy" | "expert" | "hard" | "normal" | null;
  pace?: "fast" | "instant" | "normal" | "slow" | null;
  honours?: boolean | null;
  hints?: boolean | null;
  locked?: boolean | null;
  wait_for_absent?: boolean | null;
  partner?: "easy" | "expert" | "hard" | "normal" | null;
  watchers?: boolean | null;
  listed?: boolean | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Gives a person's seat to a bot and voids their token. Host only. */
export type Remove = {
  type: "remove";
  seat: "E" | "N" | "S" | "W";
  /** If given, whoever has this id, wherever they now sit. */
  person?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Says that the sender is a seat's player, and asks to be let in to it. */
export type Knock = {
  type: "knock";
  /** The table's code. Letter case, spaces and hyphens don't matter. */
  table: string;
  seat: "E" | "N" | "S" | "W";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Answers a knock. With none open, refusing for one's own seat shuts out all who share it. */
export type LetIn = {
  type: "let_in";
  seat: "E" | "N" | "S" | "W";
  agree?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Has a bot play for a person who has kept the table waiting, until they next act. */
export type CallStandIn = {
  type: "call_stand_in";
  seat: "E" | "N" | "S" | "W";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Takes one's cards back from a stand-in that was called. */
export type Back = {
  type: "back";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks what to play, on one's own turn. Answered by `hint`. */
export type AskHint = {
  type: "hint";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for a finished deal with its hands open. Answered by `review`. */
export type AskReview = {
  type: "review";
  /** The number of a finished deal. */
  deal: number;
  /** The number is one of the sender's record, not of the table. */
  record?: boolean;
  /** From a link that the arena printed. It holds the whole deal, so `deal` is ignored. */
  board?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks Expert about one seat's play in a finished deal. Answered, later, by `analysis`. */
export type AskAnalysis = {
  type: "analyse";
  /** The number of a finished deal. */
  deal: number;
  seat: "E" | "N" | "S" | "W";
  /** The number is one of the sender's record, not of the table. */
  record?: boolean;
  /** From a link that the arena printed. It holds the whole deal, so `deal` is ignored. */
  board?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for finished deals as Portable Bridge Notation. Answered by `pbn`. */
export type Export = {
  type: "export";
  deals: Array<number>;
  /** The number is one of the sender's record, not of the table. */
  record?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the link to this table. Answered by `invite`. */
export type AskInvite = {
  type: "invite";
  /** The address of the server's home page as the sender reaches it. */
  base: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks what a card of partner's in the deal in play says. Answered by `why`. */
export type AskWhy = {
  type: "why";
  /** The card's place in `played`; by default partner's last. */
  index?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks what the cards of a finished deal were worth. Answered by `par`. */
export type AskPar = {
  type: "par";
  /** The number of a finished deal. */
  deal: number;
  /** The number is one of the sender's record, not of the table. */
  record?: boolean;
  /** From a link that the arena printed. It holds the whole deal, so `deal` is ignored. */
  board?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks, at no table, for those that are open to strangers. Answered by `tables`. */
export type ListTables = {
  type: "list_tables";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Joins an open table or, if there is none, creates a listed one. */
export type FindTable = {
  type: "find_table";
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** For a table that has to be created. */
  level?: "easy" | "expert" | "hard" | "normal";
  /** Likewise. */
  pace?: "fast" | "instant" | "normal" | "slow";
  /** The sender is a program, and the table is to be told so. */
  program?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks about the server itself. Answered by `about`. */
export type AskAbout = {
  type: "about";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Says which player this connection is, at no table. Answered by `me`. */
export type Hello = {
  type: "hello";
  /** From an earlier `me`. Without one, a new player is made. */
  key?: string | null;
  /** An IANA time zone, for the daily. The last one sent is kept; an unknown one is UTC. */
  zone?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for `me` again. */
export type AskMe = {
  type: "me";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Changes one's name at this table and, after `hello`, at all one's others. */
export type Rename = {
  type: "rename";
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Gives up the player's seat at a table, without going there. Answered by `me`. */
export type GiveUp = {
  type: "give_up";
  /** The table's code. Letter case, spaces and hyphens don't matter. */
  table: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Notes that the player has been through a lesson. Answered by `me`. */
export type Learned = {
  type: "learned";
  lesson: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Chooses the picture shown here, and wherever the player next sits. Answered by `me`. */
export type ChoosePortrait = {
  type: "choose_portrait";
  portrait: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Adds to the record the rubbers that only a browser has stored. Answered by `me`. */
export type ImportRubbers = {
  type: "import_rubbers";
  /** Each browser's are added once. */
  browser: string;
  /** By the opponents' level, or `people`. */
  rubbers: Partial<Record<string, OldRubbers>>;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** The rubbers against one kind of opponent, and their points, as a browser stored them. */
export type OldRubbers = {
  won: number;
  lost: number;
  points_won: number;
  points_lost: number;
};

/** Adds to the record a deal played against bots on the player's device. Answered by `me`. */
export type AddDeal = {
  type: "add_deal";
  /** On the device. */
  table: string;
  /** At that table. Only a higher one than before counts. */
  number: number;
  /** In Unix time; a later one means now. */
  ended_at: number;
  seat: "E" | "N" | "S" | "W";
  names: Partial<Record<"E" | "N" | "S" | "W", string>>;
  level: "easy" | "expert" | "hard" | "normal";
  partner: "easy" | "expert" | "hard" | "normal";
  /** With any rotation turned so that it starts at this deal. */
  rules: Rules;
  honours: boolean;
  /** Before the deal. */
  points: Pair;
  layout: Layout;
  /** In the order played. */
  cards: Array<string>;
  /** As in a review. */
  reasons: Array<string | null>;
  preset?: boolean;
  assisted?: boolean;
  claimed?: boolean;
  ended_rubber?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** A number for each side. */
export type Pair = {
  EW: number;
  NS: number;
};

/** Voids the player's key and the tokens of their seats. Answered by `me`, with the new key. */
export type NewKey = {
  type: "new_key";
  /** Random; to follow the key's first 16 characters, so that it can be saved first. */
  secret?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for a link that makes another browser this player. Answered by `invite`. */
export type DeviceLink = {
  type: "device_link";
  /** The address of the server's home page as the sender reaches it. */
  base: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the player's `record`. */
export type AskRecord = {
  type: "record";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for all that is stored of the player. Answered by `my_data`. */
export type AskData = {
  type: "my_data";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Deletes the player, voids their key and gives up their seats. Answered by `erased`. */
export type Erase = {
  type: "erase";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for five `positions`: the sender's own mistakes first, and then fresh ones. */
export type Practise = {
  type: "practise";
  /** Only of this kind. */
  topic?: "discards" | "last_hand" | "leads" | "ruffs" | "second_hand" | "third_hand" | "trumps" | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks what a card costs in a position. Answered by `tried`. */
export type TryCard = {
  type: "try_card";
  /** From `positions` or a Verdict. Like a deal code, it holds all. */
  position: string;
  card: string;
  /** After `hello`: a wrong card makes the position come back, until one is right. */
  remember?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks how a position goes on, with Normal in the other seats. Answered by `played_on`. */
export type PlayOn = {
  type: "play_on";
  /** From `positions` or a Verdict. Like a deal code, it holds all. */
  position: string;
  /** The seat's own, so far. */
  cards?: Array<string>;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks which kinds of mistake have cost the sender most. Answered by `weak_spots`. */
export type AskWeakSpots = {
  type: "weak_spots";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Opens a tournament and follows it. The sender is its organiser, and plays only by `enter`. */
export type OpenTournament = {
  type: "open_tournament";
  format: "challenge" | "drive";
  /** A challenge has one. */
  rounds?: number;
  /** In a round: by default 1, and 4 in a challenge. */
  deals?: number | null;
  /** By default hearts, diamonds, spades, clubs. */
  trumps?: Array<"C" | "D" | "H" | "NT" | "S"> | null;
  pace?: "fast" | "instant" | "normal" | "slow";
  movers?: "losers" | "winners";
  keep_partners?: boolean;
  title?: string | null;
  /** The organiser's, for the chat and the invitation. */
  name?: string | null;
  /** The hall keeps its own scores, on paper. */
  paper_cards?: boolean;
  /** Each prize goes to an up and to a down. */
  prizes_by_card?: boolean;
  /** A club's code. The drive then counts to its season. */
  club?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Enters a tournament and follows it. For an entrant it is the way back. */
export type Enter = {
  type: "enter";
  /** The tournament's code, in any letter case, or `daily`. */
  tournament: string;
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** In a challenge. */
  pace?: "fast" | "instant" | "normal" | "slow";
  /** Asks for a new place after going home. */
  again?: boolean;
  /** Asks the organiser for this entry instead. */
  same_as?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Follows a tournament without playing. */
export type Follow = {
  type: "follow";
  /** The tournament's code, in any letter case, or `daily`. */
  tournament: string;
  /** Never cut the tables and standings down: for a screen. */
  whole?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Leaves a challenge for its rematch, which is the same for all who ask, and follows that. */
export type Rematch = {
  type: "rematch";
  name?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for one's own play of a challenge's deal beside a bot's. Answered by `comparison`. */
export type Compare = {
  type: "compare";
  deal: number;
  level?: "easy" | "expert" | "hard" | "normal";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Names a first partner before a drive begins. The organiser may do so for anybody. */
export type ChoosePartner = {
  type: "choose_partner";
  /** Null takes the choice back. */
  partner?: string | null;
  /** Who chooses; by default the sender. */
  entrant?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks to be an up or a down: before a drive begins or, on paper cards, at any time. */
export type ChooseWay = {
  type: "choose_way";
  way?: "down" | "up" | null;
  entrant?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Changes the sender's name in a drive. The organiser may change anybody's. */
export type RenameEntrant = {
  type: "rename_entrant";
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  entrant?: string | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Gives up one's place in a drive, keeping the score. The organiser may do so for anybody. Online a bot takes the seat at once. In the hall the others close up, unless there is a substitute. */
export type GoHome = {
  type: "go_home";
  entrant?: string | null;
  /** Who takes the chair in the hall. */
  substitute?: string | null;
  /** The same, for somebody who has no chair. */
  taker?: string | null;
  /** In the hall: they have not played this round. */
  at_once?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** As `go_home`, and strikes the player off the standings. Organiser only. */
export type RemoveEntrant = {
  type: "remove_entrant";
  /** An `id` from the standings. */
  entrant: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Puts back in somebody who has gone, or was removed or merged. Organiser only. */
export type LetBack = {
  type: "let_back";
  /** An `id` from the standings. */
  entrant: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Makes two entries one person, with one score card. Organiser only. */
export type MergeEntrants = {
  type: "merge_entrants";
  /** An `id` from the standings. */
  entrant: string;
  /** The entry that plays on. */
  into: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the names in a pasted list, and changes nothing. Answered by `names`. */
export type ReadNames = {
  type: "read_names";
  text: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Enters somebody who plays with real cards. Organiser only. */
export type AddHallPlayer = {
  type: "add_hall_player";
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Enters all of these in the hall, or none. Organiser only. */
export type AddHallPlayers = {
  type: "add_hall_players";
  names?: Array<string>;
  /** In a club's drive: ids, in place of `names`. */
  members?: Array<string>;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Adds an online table of bots from the next round, for latecomers. Organiser only. */
export type AddTable = {
  type: "add_table";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Changes what it names; `deals` and `trumps` only before the start. Organiser only. */
export type ConfigureDrive = {
  type: "configure_drive";
  title?: string | null;
  rounds?: number | null;
  deals?: number | null;
  trumps?: Array<"C" | "D" | "H" | "NT" | "S"> | null;
  pace?: "fast" | "instant" | "normal" | "slow" | null;
  movers?: "losers" | "winners" | null;
  keep_partners?: boolean | null;
  paper_cards?: boolean | null;
  prizes_by_card?: boolean | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Starts a drive. Organiser only. */
export type Begin = {
  type: "begin";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Gives a hall table's result, or corrects it. Organiser only. */
export type HallResult = {
  type: "hall_result";
  round: number;
  /** The table's. */
  number: number;
  /** North-South's, in each of the round's deals. */
  tricks: Array<number>;
  /** What the sender last saw there. Another result is not replaced. */
  replaces?: Array<number> | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Takes a hall table's result off the sheet. Organiser only. */
export type ClearResult = {
  type: "clear_result";
  round: number;
  /** The table's. */
  number: number;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Moves the room without waiting any longer. Organiser only. */
export type NextRound = {
  type: "next_round";
  /** The round that is over, so that a repeat does nothing. */
  after: number;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Gives what a paper card adds up to. Organiser only. */
export type CardTotal = {
  type: "card_total";
  /** An `id` from the standings. */
  entrant: string;
  /** The total, or its two halves; none clears it. */
  totals: Array<number>;
  /** How many are on the card, if not all. */
  rounds?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Takes back one of the organiser's acts. Organiser only. */
export type Undo = {
  type: "undo";
  /** Its `number`. */
  act: number;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Holds the next round back, or lets it come. Organiser only. */
export type Pause = {
  type: "pause";
  paused?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Ends a drive now. A round that some table has not finished is void. Organiser only. */
export type EndDrive = {
  type: "end_drive";
  /** On paper cards: although the totals don't add up. */
  accept?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for every round of a drive, with all its players. Answered by `score_cards`. */
export type AskScoreCards = {
  type: "score_cards";
  /** A large drive's come in several. */
  page?: number;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Opens a club and follows it. The sender is its first member and organiser. */
export type OpenClub = {
  type: "open_club";
  /** As a player's name, but up to 80 characters. */
  title: string;
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks what a club's link leads to, without joining. Answered by `club_door`. */
export type PeekClub = {
  type: "peek_club";
  /** From the club's link, in any letter case. */
  club: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Makes the sender a member, and follows the club. For a member it is the way back. */
export type JoinClub = {
  type: "join_club";
  /** From the club's link, in any letter case. */
  club: string;
  /** 1 to 40 characters after trimming, something visible, no control characters. */
  name: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Ends the sender's membership of the club that they follow. Answered by `club_left`. */
export type LeaveClub = {
  type: "leave_club";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Sits down or cuts in where the others are, or else opens a table that waits for them. */
export type GoToClubTable = {
  type: "go_to_club_table";
  /** For a table that has to be opened. */
  level?: "easy" | "expert" | "hard" | "normal";
  /** Likewise. */
  pace?: "fast" | "instant" | "normal" | "slow";
  /** Likewise. */
  rules?: Rules | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for one of the club's seasons, whole. Answered by `season`. */
export type AskSeason = {
  type: "season";
  /** By default this one. */
  number?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the club's meeting as a calendar file. Answered by `club_calendar`. */
export type AskCalendar = {
  type: "club_calendar";
  /** As in `invite`. */
  base: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the club's link. Answered by `invite`. */
export type AskClubInvite = {
  type: "club_invite";
  /** As in `invite`. */
  base: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Adds members who have no device, all or none. Organiser only. */
export type AddMembers = {
  type: "add_members";
  names: Array<string>;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Changes what it names. Organiser only. */
export type ConfigureClub = {
  type: "configure_club";
  /** How many evenings count to the season; null for all. */
  best?: number | null;
  title?: string | null;
  /** Newcomers wait for an organiser's word. */
  approval?: boolean | null;
  /** Null for none. */
  meeting?: Meeting | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** When a club meets. */
export type Meeting = {
  /** The date and time in `zone`, as 2027-01-05T19:30; the first, if it is weekly. */
  start: string;
  /** An IANA time zone. */
  zone: string;
  weekly?: boolean;
  minutes?: number;
};

/** Voids the club's link for newcomers, and makes another. Organiser only. */
export type ChangeLink = {
  type: "change_link";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Answers somebody who waits to join, or lets a former member back. Organiser only. */
export type AdmitMember = {
  type: "admit_member";
  /** An `id` from the club's `members`. */
  member: string;
  agree?: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Takes a member out, and keeps them out until they are admitted. Organiser only. */
export type RemoveMember = {
  type: "remove_member";
  /** An `id` from the club's `members`. */
  member: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Renames a member, or says whether they organise. Organiser only. */
export type ChangeMember = {
  type: "change_member";
  /** An `id` from the club's `members`. */
  member: string;
  name?: string | null;
  organiser?: boolean | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Says that a member who was typed in is one who has a device. Organiser only. */
export type MatchMember = {
  type: "match_member";
  /** The one who was typed in. */
  member: string;
  /** The one who gets their scores. */
  device: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Ends the season, which stays on record, and begins the next. Organiser only. */
export type EndSeason = {
  type: "end_season";
  /** If given, a repeat can't end the next one too. */
  number?: number | null;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Makes the sender the organiser of one of the club's drives. Organiser only. */
export type TakeOverDrive = {
  type: "take_over_drive";
  tournament: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the key that a browser subscribes with. Answered by `push_key`. */
export type AskPushKey = {
  type: "push_key";
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Asks for the player to be called in this browser. Answered by `me`. */
export type Subscribe = {
  type: "subscribe";
  subscription: PushSubscription;
  /** Of the messages. One that the server lacks is English. */
  language?: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** As a browser's `PushSubscription.toJSON()` gives it. */
export type PushSubscription = {
  endpoint: string;
  keys: PushKeys;
};

/** A browser's own keys, in URL-safe base64. */
export type PushKeys = {
  p256dh: string;
  auth: string;
};

/** Ends a subscription. Answered by `me`. */
export type Unsubscribe = {
  type: "unsubscribe";
  endpoint: string;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Says whether this connection's page is hidden. After `hello` it counts as shown. */
export type Visibility = {
  type: "visibility";
  hidden: boolean;
  /** Comes back in the answer or the error. */
  id?: string | number | null;
};

/** Answers `create`, `join`, `resume` and `watch`, and comes again after a change of seats. A snapshot follows at once. */
export type Joined = {
  type: "joined";
  protocol: number;
  table: string;
  /** Seconds for which the table has waited for its next move. */
  waited: number;
  /** Seconds of such waiting after which `call_stand_in` works. */
  patience: number;
  /** Null for a watcher, or one who waits to cut in. */
  seat?: "E" | "N" | "S" | "W" | null;
  /** The secret that `resume` needs; null for a watcher. */
  token?: string | null;
  /** The command's own. */
  id?: string | number | null;
};

/** The table after event `seq`. It replaces all that the client knew. */
export type Snapshot = {
  type: "snapshot";
  seq: number;
  phase: "between_deals" | "playing" | "waiting";
  /** Who acts as host. */
  host: "E" | "N" | "S" | "W";
  seats: Seats;
  points: Pair;
  games: Games;
  settings: Settings;
  /** Who has asked for the next deal. */
  ready: Array<"E" | "N" | "S" | "W">;
  /** The finished deals of this rubber, or else game. */
  sheet: Array<SheetLine>;
  /** Each player's rubber points won, less those lost. */
  totals: Partial<Record<"E" | "N" | "S" | "W", number>>;
  /** The last 20 lines of chat, arrivals and departures. */
  talk: Array<Remark>;
  /** The real host; null if they have no seat. */
  owner?: "E" | "N" | "S" | "W" | null;
  /** The rubber's result, until the next is dealt. */
  rubber?: Win | null;
  deal?: Deal | null;
  people?: Partial<Record<"E" | "N" | "S" | "W", Person>>;
  /** The last 12. */
  leavers?: Array<Leaver>;
  /** The seats that a newcomer has asked to be let back to. */
  knocks?: Array<"E" | "N" | "S" | "W">;
  /** The longest first. */
  waiting?: Array<Waiter>;
  /** The last 20 lines. */
  waiting_talk?: Array<WaitingRemark>;
};

/** Who sits where. */
export type Seats = {
  E: Human | Bot;
  N: Human | Bot;
  S: Human | Bot;
  W: Human | Bot;
};

/** A person, or a program that sat down like one. */
export type Human = {
  kind: "human";
  name: string;
  /** present, away or stand_in; an open set. */
  status: string;
  /** It said, as it sat down, that it is a program. */
  program?: boolean;
  /** As given to `choose_portrait`; an open set. */
  portrait?: string | null;
};

/** One of the server's own players. */
export type Bot = {
  kind: "bot";
  name: string;
  /** easy, normal, hard or expert; an open set. */
  level: string;
};

/** The values of the games that each side has won: in this rubber, or else at this table. */
export type Games = {
  EW: Array<number>;
  NS: Array<number>;
};

/** A table's house rules. */
export type Settings = {
  /** The level of every bot whose partner is a bot; an open set. */
  level: string;
  /** slow, normal, fast or instant; an open set. */
  pace: string;
  /** Whether honours score. */
  honours: boolean;
  /** Whether hints are given to a seat that has a person against it. */
  hints: boolean;
  /** Whether `join` is refused. */
  locked: boolean;
  /** Whether the table waits instead of using stand-ins. */
  wait_for_absent: boolean;
  /** The level of a bot whose partner is a person. */
  partner?: string;
  game?: "classic" | "short" | "tricks";
  /** Classic's points or Tricks' deals. */
  length?: number | null;
  /** The rotation; null for a turn-up. */
  trumps?: Array<"C" | "D" | "H" | "NT" | "S"> | null;
  /** Whether `watch` is allowed. */
  watchers?: boolean;
  /** At a tournament's table, its format. */
  tournament?: string | null;
  /** Whether the table is offered to strangers. */
  listed?: boolean;
  /** It is a club's table. */
  club?: boolean;
};

/** One deal on the score sheet: its `score` event, and the game that it ended. */
export type SheetLine = {
  number: number;
  tricks: Pair;
  trick_points: Pair;
  honours_held: Pair;
  honour_points: Pair;
  points: Pair;
  /** Why a side that held three or four honours scored none: not_played, out_by_tricks, at_four or one_short; an open set. */
  honours_void?: string | null;
  game?: Win | null;
  assisted?: boolean;
  /** Who sat where; empty if that was not stored. */
  players?: Partial<Record<"E" | "N" | "S" | "W", Sitter>>;
};

/** A game or a rubber, its winners and its value. */
export type Win = {
  /** Null for a tied game of Tricks. */
  side: "EW" | "NS" | null;
  value: number;
};

/** Who had a seat when a deal ended. */
export type Sitter = {
  name: string;
  /** Null for a bot. */
  person?: string | null;
};

/** A line of chat, or an arrival or a departure. */
export type Remark = {
  seq: number;
  seat: "E" | "N" | "S" | "W";
  name: string;
  /** chat, joined, returned, let_in, reclaimed, left or removed; an open set. */
  kind: string;
  text?: string | null;
  /** Whose it is. */
  person?: Person | null;
};

/** Which person a Human is, whatever their name and seat. */
export type Person = {
  /** Means nothing at any other table. */
  id: string;
  /** From 2 up, if others here had a name that looks alike. */
  namesake?: number;
};

/** The deal in play or, between deals, the last one. */
export type Deal = {
  number: number;
  dealer: "E" | "N" | "S" | "W";
  preset: boolean;
  /** It stays after it is taken. Null under a rotation. */
  turn_up: string | null;
  trump: "C" | "D" | "H" | "NT" | "S";
  turn_up_taken: boolean;
  /** The whole deal so far. */
  played: Array<Play>;
  tricks: Pair;
  /** Who held the honours; empty until the deal is scored. */
  honours: Array<Play>;
  /** Hands seen in this deal by a person who has gone, and their name. */
  visitors: Partial<Record<"E" | "N" | "S" | "W", string>>;
  /** Who won the last trick. */
  last_winner?: "E" | "N" | "S" | "W" | null;
  /** The cards still held; null for a watcher. */
  hand?: Array<string> | null;
  turn?: OpenTurn | null;
  /** A card was taken back or, once scored, help given. */
  assisted?: boolean;
  /** Who has claimed the rest of the tricks. */
  claimed?: "E" | "N" | "S" | "W" | null;
  take_back?: TakeBackRequest | null;
  earlier?: Array<Stint>;
  /** All of whom `visitors` names the last for each seat. */
  seen?: Array<Seen>;
};

/** A card and the seat that played it. */
export type Play = {
  seat: "E" | "N" | "S" | "W";
  card: string;
};

/** The `turn` event that has not been answered yet. */
export type OpenTurn = {
  seq: number;
  seat: "E" | "N" | "S" | "W";
  /** For that seat only. */
  legal?: Array<string> | null;
  /** For that seat only: a `claim` would stand. */
  claim?: boolean;
};

/** A player has asked for their last card back, and others have yet to agree. */
export type TakeBackRequest = {
  /** Of the event that first told of it. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
  agreed: Array<"E" | "N" | "S" | "W">;
  awaited: Array<"E" | "N" | "S" | "W">;
};

/** Who played a seat's cards before its present player, or a bot at an earlier level. */
export type Stint = {
  seat: "E" | "N" | "S" | "W";
  player: Human | Bot;
  /** How many cards of the deal had been played when they stopped. */
  until: number;
  /** Null for a bot. */
  person?: string | null;
};

/** A person who has seen a hand of this deal that they don't hold now, or was let in to it. */
export type Seen = {
  person: string;
  seat: "E" | "N" | "S" | "W";
  /** Their name now. */
  name: string;
  /** It was whoever was let in as this person. */
  let_in?: boolean;
};

/** Somebody who had a seat, or a bot that gave its own up, and their total. */
export type Leaver = {
  name: string;
  seat: "E" | "N" | "S" | "W";
  total: number;
  /** left, removed, freed or bot; an open set. */
  reason: string;
  /** Null for a bot. */
  person?: string | null;
};

/** Somebody who waits to cut in. */
export type Waiter = {
  person: Person;
  player: Human;
  total?: number;
  /** The last that they had, if any. */
  seat?: "E" | "N" | "S" | "W" | null;
  /** The real host. */
  owner?: boolean;
};

/** A line of chat from somebody who has no seat. */
export type WaitingRemark = {
  seq: number;
  person: Person;
  name: string;
  text: string;
};

/** This connection is no longer at its table. */
export type Left = {
  type: "left";
  /** left, removed, replaced, not_let_in, no_watchers, table_gone or table_damaged; an open set. */
  reason: string;
  /** The command's own. */
  id?: string | number | null;
};

/** A command was refused. Nothing has changed, and the connection stays open. */
export type Error = {
  type: "error";
  /** For programs; an open set. */
  code: string;
  /** For a person, in English. */
  message: string;
  /** The command's own. */
  id?: string | number | null;
  /** Narrows the code down; an open set. */
  reason?: string | null;
  /** For `unknown_key`: `erased` or `new_key`, if known. */
  detail?: string | null;
};

/** Answers `ping`. */
export type Pong = {
  type: "pong";
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `peek`. */
export type Lobby = {
  type: "lobby";
  table: string;
  phase: "between_deals" | "playing" | "waiting";
  host: "E" | "N" | "S" | "W";
  seats: Seats;
  points: Pair;
  settings: Settings;
  /** The seats that a `join` may name. */
  open: Array<"E" | "N" | "S" | "W">;
  /** The seat that a `join` without one would get. */
  offered?: "E" | "N" | "S" | "W" | null;
  absent?: Array<Absentee>;
  /** After `hello`, the player's own seat. */
  yours?: "E" | "N" | "S" | "W" | null;
  /** Everybody has left for good. */
  deserted?: boolean;
  /** Why the asker can't come in yet: removed, or address; an open set. */
  barred?: string | null;
  /** The host chose this deal's cards, or a later one's. */
  preset?: boolean;
  /** A `knock` for an absent player needs nobody's word. */
  alone?: boolean;
  waiting?: Array<Waiter>;
  /** People have every seat, and there is room to wait. */
  cut_in?: boolean;
  /** After `hello`, the player is among `waiting`. */
  you_wait?: boolean;
  /** The command's own. */
  id?: string | number | null;
};

/** Somebody who is not connected, whose seat a `knock` may ask for. */
export type Absentee = {
  seat: "E" | "N" | "S" | "W";
  name: string;
};

/** Answers `invite`. */
export type Invite = {
  type: "invite";
  url: string;
  /** Where the link works: machine, network or anywhere. */
  reach: string;
  /** The link's QR code, a row a string, 1 for dark; no margin. */
  qr: Array<string>;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `hint`. */
export type Hint = {
  type: "hint";
  card: string;
  /** The name of the maxim or convention; an open set. */
  reason: string;
  /** The `seq` of the turn that it is for. */
  turn: number;
  facts?: Facts | null;
  /** The command's own. */
  id?: string | number | null;
};

/** What a reason is about, besides the card that it is for. It names no hidden card. */
export type Facts = {
  seat?: "E" | "N" | "S" | "W" | null;
  card?: string | null;
  suit?: "C" | "D" | "H" | "S" | null;
  count?: number | null;
};

/** Answers `review`. */
export type Review = {
  type: "review";
  number: number;
  dealer: "E" | "N" | "S" | "W";
  /** Null under a rotation. */
  turn_up: string | null;
  hands: Hands;
  played: Array<Play>;
  /** For each card, a bot's reason; null for a person. */
  reasons: Array<string | null>;
  /** Who won each trick. */
  winners: Array<"E" | "N" | "S" | "W">;
  /** Who sat where when the deal ended. */
  seats: Seats;
  preset: boolean;
  score: SheetLine;
  /** For `create`: this deal again, from each seat. */
  deal_codes: Partial<Record<"E" | "N" | "S" | "W", string>>;
  trump?: "C" | "D" | "H" | "NT" | "S" | null;
  /** For each card, what its reason is about. */
  facts?: Array<Facts | null>;
  /** Who played a seat's cards before those in `seats`. */
  earlier?: Array<Stint>;
  /** The table's, when the deal ended. */
  settings?: Settings | null;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `analyse`. */
export type Analysis = {
  type: "analysis";
  number: number;
  seat: "E" | "N" | "S" | "W";
  /** The tricks that the seat's side could expect, all hands open, after 0 to 13 tricks. */
  expected: Array<number>;
  verdicts: Array<Verdict>;
  /** The command's own. */
  id?: string | number | null;
};

/** Expert's opinion of one real choice, from what the seat could know then. */
export type Verdict = {
  /** The card's place in `played`. */
  index: number;
  card: string;
  /** The card that Expert plays there. */
  best: string;
  /** The tricks that `card` is likely to lose against `best`. */
  cost: number;
  /** The cost matters, and the card was not the hint's. */
  mistake: boolean;
  /** The maxim that gives `best`, if one does. */
  reason?: string | null;
  /** What `reason` is about. */
  facts?: Facts | null;
  /** `card` is the hint's card, or its equal. */
  by_the_book?: boolean;
  /** Where the score changed the answer: the chance of the game that `card` loses. */
  chance?: number | null;
  /** What `card` gave away; an open set. */
  slip?: string | null;
  slip_facts?: Facts | null;
  /** Of a mistake in an `analysis`, to try it again. */
  position?: string | null;
};

/** Answers `export`. */
export type Pbn = {
  type: "pbn";
  text: string;
  /** For the file: when its last deal ended, and their numbers. */
  name?: string;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `why`, from what the asker knows. */
export type Why = {
  type: "why";
  index: number;
  card: string;
  /** What the card would tell a good player; an open set. */
  meaning: string;
  facts: Facts;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `par`. */
export type Par = {
  type: "par";
  number: number;
  tricks: Worth;
  /** The command's own. */
  id?: string | number | null;
};

/** Tricks for each side, which add up to 13. */
export type Worth = {
  EW: number;
  NS: number;
};

/** An `analyse` or a `par` is waiting. It has no `id`, since the answer is still to come. */
export type Queued = {
  type: "queued";
  /** The command's type. */
  question: string;
  deal: number;
  /** In the queue: 1 is next, and 0 has begun. */
  place: number;
  seat?: "E" | "N" | "S" | "W" | null;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `knock`. Later comes `joined` or `left`. */
export type Knocking = {
  type: "knocking";
  /** The seat's own connections are asked. If that changes, this comes again. */
  own_device?: boolean;
  /** The command's own. */
  id?: string | number | null;
};

/** What the server would grant this viewer. It follows every snapshot, and every change. */
export type May = {
  type: "may";
  /** Whom the table waits for, when no deal is in play. */
  awaited: Array<"E" | "N" | "S" | "W">;
  /** How many are watching. */
  watchers: number;
  start: boolean;
  cut: boolean;
  /** On one's turn. */
  hint: boolean;
  /** For `call_stand_in`. */
  stand_in: Array<"E" | "N" | "S" | "W">;
  remove: Array<"E" | "N" | "S" | "W">;
  /** Where each mover may be sent. */
  change_seat: Partial<Record<"E" | "N" | "S" | "W", Array<"E" | "N" | "S" | "W">>>;
  /** The settings that may be changed. */
  configure: Array<string>;
  /** The knocks that this viewer may answer. */
  let_in?: Array<"E" | "N" | "S" | "W">;
  /** `let_in` can send away those who share this seat. */
  shut_out?: boolean;
  /** People's ids. */
  remove_waiting?: Array<string>;
  /** The viewer's own id here; null for a watcher. */
  person?: string | null;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `list_tables`. */
export type Tables = {
  type: "tables";
  tables: Array<OpenTable>;
  /** The command's own. */
  id?: string | number | null;
};

/** It is listed and unlocked, and has a person present and a bot's seat. */
export type OpenTable = {
  table: string;
  seats: Seats;
  settings: Settings;
};

/** Answers `about`. */
export type About = {
  type: "about";
  /** Whether tables can be offered to strangers. */
  listing: boolean;
  /** How to reach the operator, in their words. */
  contact?: string | null;
  /** What is stored, in the operator's words. */
  stored?: string | null;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `hello`. */
export type Me = {
  type: "me";
  /** A secret: whoever has it is this player. */
  key: string;
  /** How many have ended with the player seated. */
  deals: number;
  /** The latest first. Tournaments' tables are left out. */
  tables: Array<MyTable>;
  lessons: Array<string>;
  /** As last given to `rename`. */
  name?: string | null;
  daily?: MyDaily | null;
  /** The latest first. */
  tournaments?: Array<MyTournament>;
  /** As last given to `choose_portrait`. */
  portrait?: string | null;
  /** Where the player waits to cut in. */
  waiting?: Array<OpenTable>;
  /** The last joined first. */
  clubs?: Array<MyClub>;
  /** Their endpoints. */
  subscriptions?: Array<string>;
  /** The command's own. */
  id?: string | number | null;
};

/** A table that holds the player's seat. */
export type MyTable = {
  table: string;
  seat: "E" | "N" | "S" | "W";
  seats: Seats;
  phase: "between_deals" | "playing" | "waiting";
  points: Pair;
  games: Games;
  settings: Settings;
  /** The score is that of a rubber, or a game, that has ended. */
  rubber_over: boolean;
  /** Seconds since the seat was taken, or last saw a deal end. */
  age: number;
  /** Seconds since the last card was played, if one was. */
  idle?: number | null;
};

/** The player's dailies. */
export type MyDaily = {
  /** A date, as 2026-12-31. */
  today: string;
  /** When the next deals come, in Unix time. */
  next_at: number;
  /** Days finished in a row, up to today or yesterday. */
  streak: number;
  best_streak: number;
  /** Oldest first; the last 100. */
  days: Array<MyDay>;
};

/** A daily that the player has begun. */
export type MyDay = {
  /** A date, as 2026-12-31. */
  day: string;
  code: string;
  /** Deals finished, of four. */
  played: number;
  /** Once finished; as the field last stood. */
  percent?: number | null;
  /** Begun after its day, so no part of a streak. */
  late?: boolean;
};

/** One of the player's last 50 drives and friends' challenges, or of their last 110 drives. */
export type MyTournament = {
  code: string;
  /** drive or challenge; an open set. */
  format: string;
  /** When they first did, in Unix time. */
  at: number;
  phase: "finished" | "gathering" | "playing";
  organising: boolean;
  entered: boolean;
  players: number;
  title?: string | null;
  organiser?: string | null;
  /** The last three others to finish it. */
  finished?: Array<string> | null;
  /** How many have finished since the player last followed it. */
  unseen?: number;
  rematch?: string | null;
  tricks?: number | null;
  percent?: number | null;
  place?: number | null;
  /** Only this line is left of it. */
  expired?: boolean;
  /** When a drive ended, in Unix time. */
  ended_at?: number | null;
};

/** A club of which the player is a member. */
export type MyClub = {
  code: string;
  title: string;
  organiser: boolean;
  next_meeting: number | null;
  /** The last three to join since their last visit. */
  newcomers: Array<string>;
  /** For an organiser: how many wait to be admitted. */
  asking: number;
  /** The codes of its latest tables and drives. */
  places: Array<string>;
};

/** Answers `record`. Preset deals are in `deals` and `recent`, and count nowhere else. */
export type MyRecord = {
  type: "record";
  deals: number;
  /** By level, and `people`. */
  results: Partial<Record<string, Results>>;
  /** For `trumps`, `aces` and `honours`. */
  luck: Partial<Record<string, Luck>>;
  /** From the first deals to now; assisted ones aside. */
  over_par: Array<OverPar>;
  /** Where each level stands on that scale. */
  levels_over_par: Partial<Record<string, number>>;
  /** The last 50, the latest first. */
  recent: Array<PastDeal>;
  /** The levels that fit, unless it is too early. */
  plays_like?: Array<string>;
  /** above or below, if the player is past every level. */
  beyond?: string | null;
  /** By level, the deals from `add_deal`, which no other sum has. */
  on_device?: Partial<Record<string, Results>>;
  /** The command's own. */
  id?: string | number | null;
};

/** Against one kind of opponent. A deal is won with seven tricks or more. A game or a rubber counts against whoever played most of it. */
export type Results = {
  deals: Tally;
  games: Tally;
  rubbers: Tally;
};

/** How many were played, and how many of them won. */
export type Tally = {
  played?: number;
  won?: number;
};

/** How many of one kind of card the player has been dealt, beside what chance gives. */
export type Luck = {
  deals: number;
  held: number;
  expected: number;
  /** At least 19 players in 20 hold from `low` to `high`. */
  low: number;
  high: number;
};

/** The mean of tricks less par, allowing for the table's bots, after so many deals. */
export type OverPar = {
  deals: number;
  mean: number;
  /** Luck moves the mean by less than this 19 times in 20. */
  margin: number;
};

/** One deal of a player's record. A tournament's deal ends no game. */
export type PastDeal = {
  /** In the record, from 1. A `review` with `record` opens it. */
  number: number;
  /** In Unix time. */
  ended_at: number;
  seat: "E" | "N" | "S" | "W";
  names: Partial<Record<"E" | "N" | "S" | "W", string>>;
  /** `people`, or the level of the opponents' cards. */
  against: string;
  /** The game's name, as in Rules. */
  game: string;
  trump: string;
  /** Those of the player's side. */
  tricks: number;
  preset: boolean;
  assisted: boolean;
  /** If it ended a game: won, lost or tied. */
  game_result?: string | null;
  /** If it ended a rubber: won or lost. */
  rubber_result?: string | null;
  /** What the side's cards were worth. */
  par?: number | null;
  /** drive, challenge or daily; an open set. */
  tournament?: string | null;
  /** It came by `add_deal`, on trust. */
  on_device?: boolean;
};

/** Answers `my_data`. */
export type MyData = {
  type: "my_data";
  /** A JSON document, to be saved as a file. It holds no key. */
  text: string;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `erase`. The connection now has no player. */
export type Erased = {
  type: "erased";
  /** The command's own. */
  id?: string | number | null;
};

/** The key that this connection relied on has been voided elsewhere. Any `left` comes next. */
export type SignedOut = {
  type: "signed_out";
  /** erased or new_key; an open set. */
  reason: string;
  /** The command's own. */
  id?: string | number | null;
};

/** A tournament as this follower sees it. It comes again, whole, after any change but chat. */
export type Tournament = {
  type: "tournament";
  code: string;
  /** drive or challenge; an open set. */
  format: string;
  /** In a challenge, the receiver's own. */
  phase: "finished" | "gathering" | "playing";
  /** 0 before a drive begins. */
  round: number;
  /** The receiver's id, if they have entered. */
  you: string | null;
  /** This round's, the hall's first. */
  tables: Array<DriveTable>;
  standings: Array<Standing>;
  conditions: Conditions;
  /** People in a drive, or who have finished a challenge. */
  players: number;
  /** The receiver is the organiser. */
  organising: boolean;
  /** The organiser's name. */
  organiser?: string | null;
  drive?: DriveNews | null;
  challenge?: ChallengeNews | null;
  /** The command's own. */
  id?: string | number | null;
};

/** One table in one round. */
export type DriveTable = {
  number: number;
  /** Its code; null in the hall. */
  table: string | null;
  seats: Chairs;
  /** North-South's, in each deal that has a result. */
  tricks: Array<number>;
};

/** The id of the player in each seat. */
export type Chairs = {
  E: string;
  N: string;
  S: string;
  W: string;
};

/** One player's row. The rows come best first; while gathering, in order of entry. A paper card has no place until it is typed. */
export type Standing = {
  id: string;
  name: string;
  bot: boolean;
  tricks: number;
  /** In a challenge. */
  percent: number | null;
  /** Null for bots, in a daily, and past 64 finishers. */
  place: number | null;
  /** A bot's. */
  level?: string | null;
  /** In a challenge, the tricks in each deal. */
  deals?: Array<number> | null;
  /** Plays with real cards. */
  hall?: boolean;
  /** up or down; while gathering, the player's wish. */
  way?: string | null;
  /** While gathering, the partner chosen. */
  partner?: string | null;
  /** Has gone home or, being a bot, made way. */
  gone?: boolean;
  /** A paper card's total, or its halves. */
  totals?: Array<number> | null;
  /** How many are on a paper card, if not all. */
  rounds?: number | null;
};

/** How a tournament is played. */
export type Conditions = {
  rounds: number;
  /** In a round. */
  deals: number;
  /** Suits or NT, by the tournament's deal number. */
  trumps: Array<string>;
  pace: string;
  /** winners or losers; an open set. */
  movers: string;
  keep_partners: boolean;
  title?: string | null;
  paper_cards?: boolean;
  prizes_by_card?: boolean;
};

/** What only a drive has. */
export type DriveNews = {
  /** For each deal of this round or, while gathering, the first. */
  trumps: Array<string>;
  /** How many there are, listed or not. */
  tables: number;
  /** The numbers of the tables that have no result yet. */
  playing: Array<number>;
  /** The ids of those in the hall who miss this round. */
  sitting_out: Array<string>;
  /** How many more may enter online. */
  free_places: number;
  paused: boolean;
  /** Seconds, at most, once all results are in. */
  next_round_in: number | null;
  /** The receiver's score card. */
  card: Array<CardLine>;
  /** The last 20; `score_cards` has them all. */
  corrections: Array<Correction>;
  /** Once it has finished. */
  prizes: Array<Prize>;
  /** The last 20 lines. */
  talk: Array<DriveRemark>;
  /** No table can be made for the next round. */
  too_few?: boolean;
  /** The round and table of each earlier result that was cleared. */
  missing?: Array<Array<number>>;
  /** The receiver is removed, asking, or playing elsewhere; an open set. */
  status?: string | null;
  /** All for the organiser; for others, those in this round's chairs. */
  unlisted?: Array<Unlisted>;
  /** The last 30, for the organiser. */
  acts?: Array<DriveAct>;
  paper?: PaperSum | null;
  /** In Unix time. */
  ended_at?: number | null;
};

/** One round on a player's score card. */
export type CardLine = {
  round: number;
  /** The table's; null for sitting out. */
  number: number | null;
  /** The partner's name. */
  partner: string | null;
  /** Null until there is a result. */
  tricks: number | null;
};

/** A hall table's result that was changed. */
export type Correction = {
  round: number;
  number: number;
  before: Array<number>;
  /** Empty if it was cleared. */
  after: Array<number>;
  /** Who sat North, East, South and West. */
  names: Array<string>;
  /** In Unix time. */
  at: number;
};

/** A prize besides the places. The odd round is the first half's; `lowest` needs every round. */
export type Prize = {
  /** highest, first_half, second_half or lowest; an open set. */
  kind: string;
  /** All who share it. */
  names: Array<string>;
  tricks: number;
  /** up or down, where each has prizes of its own. */
  card?: string | null;
};

/** A line of a drive's chat. */
export type DriveRemark = {
  /** Rises by 1 with each line. */
  number: number;
  /** The speaker's id; null if they only organise. */
  entrant: string | null;
  /** Null for an organiser who gave none. */
  name: string | null;
  organiser: boolean;
  text: string;
};

/** An entry in a drive that has no row in the standings. */
export type Unlisted = {
  id: string;
  name: string;
  /** gone, removed, merged or asking; an open set. */
  status: string;
  hall: boolean;
  /** The entry that it is part of, or asks for. */
  same_as: string | null;
};

/** Something that the organiser did. */
export type DriveAct = {
  number: number;
  /** The command's type; an open set. */
  kind: string;
  /** In Unix time. */
  at: number;
  /** undoable, undone or final; an open set. */
  state: string;
  /** The first three whom it concerns. */
  names: Array<string>;
  /** How many it concerns. */
  people: number;
  round?: number | null;
  /** Its number. */
  table?: number | null;
  tricks?: Array<number> | null;
};

/** The check on a drive's paper cards. */
export type PaperSum = {
  /** What the totals that are in add up to. */
  typed: number;
  /** What all the cards should. */
  expected: number;
  /** How many are not in, or lack the way that the prizes need. */
  missing: number;
};

/** What only a challenge has. */
export type ChallengeNews = {
  /** How many of its deals the receiver has finished. */
  played: number;
  /** Empty until the receiver has finished. */
  results: Array<DealResult>;
  /** The names of the last ten to finish; none in a daily. */
  finished: Array<string>;
  /** A daily's. */
  day?: string | null;
  /** Its code, once somebody has asked for one. */
  rematch?: string | null;
};

/** How the field did on one deal of a challenge. */
export type DealResult = {
  trump: string;
  /** The receiver's. */
  tricks: number;
  percent: number;
  /** How many took 0 to 13 tricks, the bots and receiver too. */
  field: Array<number>;
};

/** A new line of the drive's chat. */
export type DriveChat = {
  type: "drive_chat";
  line: DriveRemark;
  /** The command's own. */
  id?: string | number | null;
};

/** A drive's online tables, at most twice a second. Not for a follower who gets it cut down. */
export type Progress = {
  type: "progress";
  round: number;
  tables: Array<TableProgress>;
  /** The command's own. */
  id?: string | number | null;
};

/** How far an online table has got. */
export type TableProgress = {
  number: number;
  /** Which of the round's deals, from 1. */
  deal: number;
  /** How many have been played in it. */
  tricks: number;
  /** It has finished, and its people have asked for the next round. */
  ready: boolean;
  /** The people who are away or have a stand-in. */
  absent: Array<"E" | "N" | "S" | "W">;
};

/** Answers `read_names`. */
export type Names = {
  type: "names";
  names: Array<string>;
  /** Indexes of those listed earlier, or in the drive already. */
  doubled: Array<number>;
  /** Indexes of rows that may not be one person's name. */
  doubtful: Array<number>;
  /** Why, for each of `doubtful`; an open set. */
  doubts: Array<string>;
  /** Headings, addresses and the like: the first 50. */
  left_out: Array<string>;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `score_cards`. Each of its lists runs on in the next page. */
export type ScoreCards = {
  type: "score_cards";
  /** In the order of the standings. */
  cards: Array<ScoreCard>;
  rounds: Array<DriveRound>;
  corrections: Array<Correction>;
  pages: number;
  /** The command's own. */
  id?: string | number | null;
};

/** One player's rounds. */
export type ScoreCard = {
  standing: Standing;
  lines: Array<CardLine>;
};

/** One round, whole. */
export type DriveRound = {
  trumps: Array<string>;
  tables: Array<DriveTable>;
};

/** Answers `compare`. */
export type Comparison = {
  type: "comparison";
  mine: Review;
  theirs: Review;
  /** The place in `played` of the first card that differs. */
  parted: number | null;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `try_card`. A card is right unless its verdict is a mistake. */
export type Tried = {
  type: "tried";
  verdict: Verdict;
  /** The maxim that gives this very card, if one does. */
  reason?: string | null;
  facts?: Facts | null;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `practise`. */
export type Positions = {
  type: "positions";
  positions: Array<Exercise>;
  /** The command's own. */
  id?: string | number | null;
};

/** A position to practise. Its code holds the whole deal, as a deal code does. */
export type Exercise = {
  position: string;
  /** As in `practise`; an open set. */
  topic: string;
  /** The sender has gone wrong here before. */
  mine: boolean;
};

/** Answers `play_on`. */
export type PlayedOn = {
  type: "played_on";
  seat: "E" | "N" | "S" | "W";
  /** As the seat sees it at its next turn, or at the end. */
  table: Snapshot;
  /** Who won each trick so far. */
  winners: Array<"E" | "N" | "S" | "W">;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `weak_spots`. */
export type WeakSpots = {
  type: "weak_spots";
  /** How many of the latest deals were looked at. */
  deals: number;
  /** At most two, the dearest first. */
  spots: Array<WeakSpot>;
  /** The command's own. */
  id?: string | number | null;
};

/** One kind of mistake. */
export type WeakSpot = {
  /** As in `practise`; an open set. */
  topic: string;
  mistakes: number;
  /** In tricks, all told. */
  cost: number;
};

/** A club as this follower may see it. It comes again, whole, after any change. */
export type Club = {
  type: "club";
  /** That of its link now. */
  code: string;
  title: string;
  /** The receiver's id; null while they wait to be admitted. */
  you: string | null;
  members: Array<Member>;
  season: Array<SeasonRow>;
  season_number?: number;
  /** How many this season has had. */
  evenings?: number;
  best?: number | null;
  approval?: boolean;
  meeting?: Meeting | null;
  /** Its start in Unix time, until it has ended. */
  next_meeting?: number | null;
  tables?: Array<ClubTable>;
  drives?: Array<ClubDrive>;
  /** Ids of those who joined since the last visit. */
  newcomers?: Array<string>;
  /** For organisers. */
  asking?: Array<Member>;
  /** For organisers. */
  removed?: Array<Member>;
  /** The command's own. */
  id?: string | number | null;
};

/** Somebody on a club's list. */
export type Member = {
  id: string;
  name: string;
  /** They follow the club now. */
  here: boolean;
  organiser: boolean;
  /** They were typed in, and have no device. */
  typed?: boolean;
  portrait?: string | null;
};

/** One member's place in a season. The rows come best first. */
export type SeasonRow = {
  member: string;
  /** All that they played. */
  evenings: number;
  /** Their tricks on the evenings that count. */
  total: number;
  place: number;
};

/** One of a club's tables that somebody is at. */
export type ClubTable = {
  table: string;
  /** Of those who are there now. */
  names: Array<string>;
  /** seat, cut_in or none; an open set. */
  room: string;
};

/** One of a club's drives that has not finished. */
export type ClubDrive = {
  tournament: string;
  title: string | null;
  /** When it was opened, in Unix time. */
  at: number;
};

/** Answers `peek_club`. */
export type ClubDoor = {
  type: "club_door";
  title: string;
  /** The sender's: member, asking or removed; an open set. */
  status: string | null;
  /** The command's own. */
  id?: string | number | null;
};

/** The connection follows no club now. */
export type ClubLeft = {
  type: "club_left";
  /** left, removed, declined or club_gone; an open set. */
  reason: string;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `season`. */
export type Season = {
  type: "season";
  number: number;
  best: number | null;
  /** In Unix time; null for the one in play. */
  ended_at: number | null;
  /** By member. */
  names: Partial<Record<string, string>>;
  rows: Array<SeasonRow>;
  evenings: Array<Evening>;
  tallies: Array<TableTally>;
  /** The command's own. */
  id?: string | number | null;
};

/** One of a club's drives that has finished. */
export type Evening = {
  tournament: string;
  title: string | null;
  /** In Unix time. */
  at: number;
  /** By member. */
  scores: Partial<Record<string, number>>;
};

/** A member's rubbers, or games, at the club's tables in a season. */
export type TableTally = {
  member: string;
  played: number;
  won: number;
};

/** Answers `club_calendar`. */
export type ClubCalendar = {
  type: "club_calendar";
  /** In iCalendar format, to be saved as an .ics file. */
  text: string;
  /** The command's own. */
  id?: string | number | null;
};

/** Answers `push_key`. */
export type PushKey = {
  type: "push_key";
  /** The `applicationServerKey`, in URL-safe base64. */
  key: string;
  /** The command's own. */
  id?: string | number | null;
};

/** A new deal, with the score that it starts from. */
export type Dealt = {
  type: "deal";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  /** From 1 at each table. */
  number: number;
  dealer: "E" | "N" | "S" | "W";
  /** The host chose these cards; they were not shuffled. */
  preset: boolean;
  points: Pair;
  games: Games;
  /** Private: the viewer's 13 cards. */
  hand?: Array<string> | null;
  /** The last deal ended a game that has no rubbers. */
  new_sheet?: boolean;
};

/** The dealer's last card is shown, and its suit is trumps. */
export type TurnUp = {
  type: "turn_up";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  card: string;
  trump: "C" | "D" | "H" | "S";
};

/** The rotation names this deal's trumps. It takes the place of `turn_up`. */
export type Trumps = {
  type: "trumps";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  trump: "C" | "D" | "H" | "NT" | "S";
};

/** A seat is to play. */
export type Turn = {
  type: "turn";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
  /** Private: what that seat may play. */
  legal?: Array<string> | null;
  /** Private: that seat's `claim` would stand. */
  claim?: boolean;
};

/** A card goes to the trick. */
export type CardPlayed = {
  type: "card_played";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
  card: string;
};

/** The dealer has played to the first trick, so the turn-up leaves the table. */
export type TurnUpTaken = {
  type: "turn_up_taken";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
};

/** A trick is complete, and its winner leads next. */
export type TrickWon = {
  type: "trick_won";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
  tricks: Pair;
};

/** The deal is over and scored. */
export type Score = {
  type: "score";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  tricks: Pair;
  trick_points: Pair;
  honours_held: Pair;
  honour_points: Pair;
  /** In this game, not capped at 5. */
  points: Pair;
  /** Who was dealt the ace, king, queen and jack of trumps. */
  honours: Array<Play>;
  /** Why a side that held three or four honours scored none: not_played, out_by_tricks, at_four or one_short; an open set. */
  honours_void?: string | null;
  /** A card was taken back, or somebody was given help. */
  assisted?: boolean;
};

/** A game has ended. */
export type GameWon = {
  type: "game_won";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  /** Null for a tie, which only Tricks has. */
  side: "EW" | "NS" | null;
  /** 1 for a single, 2 for a double, 3 for a treble; 1 outside Short. */
  value: number;
};

/** A side has won two games. */
export type RubberWon = {
  type: "rubber_won";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  side: "EW" | "NS";
  /** The winners' games, plus 2, minus the losers' game. */
  value: number;
};

/** A seat's player has changed, or their status or level. */
export type SeatChanged = {
  type: "seat";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
  player: Human | Bot;
  /** joined, returned, let_in, reclaimed, left, removed, moved, renamed, status or level; an open set. */
  reason: string;
  /** Null for a bot. */
  person?: Person | null;
};

/** A player said something. */
export type Chat = {
  type: "chat";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
  text: string;
};

/** Another seat acts as host, or owns the table. */
export type HostChanged = {
  type: "host";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  /** Who acts as host. */
  seat: "E" | "N" | "S" | "W";
  /** The real host; null if they have no seat. */
  owner?: "E" | "N" | "S" | "W" | null;
  /** The last person has left, and the chat goes too. */
  deserted?: boolean;
};

/** The table's settings have changed. */
export type SettingsChanged = {
  type: "settings";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  settings: Settings;
};

/** These seats have now asked for the next deal. */
export type ReadyChanged = {
  type: "ready";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seats: Array<"E" | "N" | "S" | "W">;
};

/** Each player's running total: rubber points won, less those lost. */
export type TotalsChanged = {
  type: "totals";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  totals: Partial<Record<"E" | "N" | "S" | "W", number>>;
};

/** Somebody has gone with their total, or come back to it. */
export type LeaversChanged = {
  type: "leavers";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  leavers: Array<Leaver>;
};

/** Newcomers now say that they are the absent players of these seats, and ask to be let in. */
export type KnocksChanged = {
  type: "knocks";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seats: Array<"E" | "N" | "S" | "W">;
};

/** These people now wait to cut in, the longest first. */
export type WaitingChanged = {
  type: "waiting";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  waiting: Array<Waiter>;
};

/** Somebody who waits said something. */
export type WaitingChat = {
  type: "waiting_chat";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  person: Person;
  name: string;
  text: string;
};

/** The players cut for partners: the two lowest cards play the two highest, aces low. */
export type CutMade = {
  type: "cut";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  /** Each card, with the seat that its drawer now has. */
  cards: Array<Play>;
};

/** A claim stands. The server plays the rest of the deal for everybody. */
export type Claimed = {
  type: "claimed";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
};

/** A request to take a card back is open, or those whom it awaits have changed. */
export type TakeBackAsked = {
  type: "take_back_asked";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  request: TakeBackRequest;
};

/** The request is over, and the card stays. A `card_played` ends it too, without this. */
export type TakeBackDropped = {
  type: "take_back_dropped";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  /** refused, withdrawn or lapsed; an open set. */
  reason: string;
  /** Who refused, or else who had asked. */
  seat: "E" | "N" | "S" | "W";
};

/** A seat has its last card back and is to play. `joined` and a snapshot follow at once. */
export type TakenBack = {
  type: "taken_back";
  /** Rises by exactly 1 from the snapshot's. */
  seq: number;
  seat: "E" | "N" | "S" | "W";
  /** How many of the deal's cards stay played. */
  kept: number;
  tricks: Pair;
  last_winner?: "E" | "N" | "S" | "W" | null;
};
