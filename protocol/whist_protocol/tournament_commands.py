"""What a client sends about a drive or a challenge. All but `read_names` need `hello`."""

from typing import Annotated, Literal

from msgspec import Meta, field

from .bases import BaseCommand, Name
from .shapes import Level, Pace, doc

MOST_PLAYERS = 400

TournamentCode = Annotated[str, doc("The tournament's code, in any letter case, or `daily`.")]
EntrantId = Annotated[str, Meta(max_length=40), doc("An `id` from the standings.")]
Title = Annotated[str, doc("A drive's name: as a player's, but up to 80 characters.")]
Rounds = Annotated[int, Meta(ge=1, le=40)]
Deals = Annotated[int, Meta(ge=1, le=16)]
TrumpOrder = Annotated[list[Literal["S", "H", "D", "C", "NT"]], Meta(min_length=1, max_length=16)]
Movers = Literal["winners", "losers"]
TableNumber = Annotated[int, Meta(ge=1, le=MOST_PLAYERS), doc("The table's.")]
Tricks = Annotated[int, Meta(ge=0, le=13)]


class OpenTournament(BaseCommand, tag="open_tournament", frozen=True):
    """Opens a tournament and follows it. The sender is its organiser, and plays only by `enter`."""

    format: Literal["drive", "challenge"]
    rounds: Annotated[Rounds, doc("A challenge has one.")] = 12
    deals: Annotated[Deals | None, doc("In a round: by default 1, and 4 in a challenge.")] = None
    trumps: Annotated[TrumpOrder | None, doc("By default hearts, diamonds, spades, clubs.")] = None
    pace: Pace = "normal"
    movers: Movers = "winners"
    keep_partners: bool = False
    title: Title | None = None
    name: Annotated[Name | None, doc("The organiser's, for the chat and the invitation.")] = None
    paper_cards: Annotated[bool, doc("The hall keeps its own scores, on paper.")] = False
    prizes_by_card: Annotated[bool, doc("Each prize goes to an up and to a down.")] = False
    club: Annotated[str | None, doc("A club's code. The drive then counts to its season.")] = None


class Enter(BaseCommand, tag="enter", frozen=True):
    """Enters a tournament and follows it. For an entrant it is the way back."""

    tournament: TournamentCode
    name: Name
    pace: Annotated[Pace, doc("In a challenge.")] = "normal"
    again: Annotated[bool, doc("Asks for a new place after going home.")] = False
    same_as: Annotated[EntrantId | None, doc("Asks the organiser for this entry instead.")] = None


class Follow(BaseCommand, tag="follow", frozen=True):
    """Follows a tournament without playing."""

    tournament: TournamentCode
    whole: Annotated[bool, doc("Never cut the tables and standings down: for a screen.")] = False


class Rematch(BaseCommand, tag="rematch", frozen=True):
    """Leaves a challenge for its rematch, which is the same for all who ask, and follows that."""

    name: Name | None = None


class Compare(BaseCommand, tag="compare", frozen=True):
    """Asks for one's own play of a challenge's deal beside a bot's. Answered by `comparison`."""

    deal: Deals
    level: Level = "expert"


class ChoosePartner(BaseCommand, tag="choose_partner", frozen=True):
    """Names a first partner before a drive begins. The organiser may do so for anybody."""

    partner: Annotated[EntrantId | None, doc("Null takes the choice back.")] = None
    entrant: Annotated[EntrantId | None, doc("Who chooses; by default the sender.")] = None


class ChooseWay(BaseCommand, tag="choose_way", frozen=True):
    """Asks to be an up or a down: before a drive begins or, on paper cards, at any time."""

    way: Literal["up", "down"] | None = None
    entrant: EntrantId | None = None


class RenameEntrant(BaseCommand, tag="rename_entrant", frozen=True):
    """Changes the sender's name in a drive. The organiser may change anybody's."""

    name: Name
    entrant: EntrantId | None = None


class GoHome(BaseCommand, tag="go_home", frozen=True):
    """Gives up one's place in a drive, keeping the score. The organiser may do so for anybody.

    Online a bot takes the seat at once. In the hall the others close up, unless there is a
    substitute.
    """

    entrant: EntrantId | None = None
    substitute: Annotated[Name | None, doc("Who takes the chair in the hall.")] = None
    taker: Annotated[EntrantId | None, doc("The same, for somebody who has no chair.")] = None
    at_once: Annotated[bool, doc("In the hall: they have not played this round.")] = False


class RemoveEntrant(BaseCommand, tag="remove_entrant", frozen=True):
    """As `go_home`, and strikes the player off the standings. Organiser only."""

    entrant: EntrantId


class LetBack(BaseCommand, tag="let_back", frozen=True):
    """Puts back in somebody who has gone, or was removed or merged. Organiser only."""

    entrant: EntrantId


class MergeEntrants(BaseCommand, tag="merge_entrants", frozen=True):
    """Makes two entries one person, with one score card. Organiser only."""

    entrant: EntrantId
    into: Annotated[EntrantId, doc("The entry that plays on.")]


class ReadNames(BaseCommand, tag="read_names", frozen=True):
    """Asks for the names in a pasted list, and changes nothing. Answered by `names`."""

    text: str


class AddHallPlayer(BaseCommand, tag="add_hall_player", frozen=True):
    """Enters somebody who plays with real cards. Organiser only."""

    name: Name


class AddHallPlayers(BaseCommand, tag="add_hall_players", frozen=True):
    """Enters all of these in the hall, or none. Organiser only."""

    names: Annotated[list[Name], Meta(min_length=1)] = field(default_factory=list)
    members: Annotated[
        list[str],
        Meta(max_length=MOST_PLAYERS),
        doc("In a club's drive: ids, in place of `names`."),
    ] = field(default_factory=list)


class AddTable(BaseCommand, tag="add_table", frozen=True):
    """Adds an online table of bots from the next round, for latecomers. Organiser only."""


class ConfigureDrive(BaseCommand, tag="configure_drive", frozen=True):
    """Changes what it names; `deals` and `trumps` only before the start. Organiser only."""

    title: Title | None = None
    rounds: Rounds | None = None
    deals: Deals | None = None
    trumps: TrumpOrder | None = None
    pace: Pace | None = None
    movers: Movers | None = None
    keep_partners: bool | None = None
    paper_cards: bool | None = None
    prizes_by_card: bool | None = None


class Begin(BaseCommand, tag="begin", frozen=True):
    """Starts a drive. Organiser only."""


class HallResult(BaseCommand, tag="hall_result", frozen=True):
    """Gives a hall table's result, or corrects it. Organiser only."""

    round: Rounds
    number: TableNumber
    tricks: Annotated[
        list[Tricks],
        Meta(min_length=1, max_length=16),
        doc("North-South's, in each of the round's deals."),
    ]
    replaces: Annotated[
        list[Tricks] | None, doc("What the sender last saw there. Another result is not replaced.")
    ] = None


class ClearResult(BaseCommand, tag="clear_result", frozen=True):
    """Takes a hall table's result off the sheet. Organiser only."""

    round: Rounds
    number: TableNumber


class NextRound(BaseCommand, tag="next_round", frozen=True):
    """Moves the room without waiting any longer. Organiser only."""

    after: Annotated[Rounds, doc("The round that is over, so that a repeat does nothing.")]


class CardTotal(BaseCommand, tag="card_total", frozen=True):
    """Gives what a paper card adds up to. Organiser only."""

    entrant: EntrantId
    totals: Annotated[
        list[Annotated[float, Meta(ge=0, le=13 * 16 * 40, multiple_of=0.5)]],
        Meta(max_length=2),
        doc("The total, or its two halves; none clears it."),
    ]
    rounds: Annotated[Rounds | None, doc("How many are on the card, if not all.")] = None


class Undo(BaseCommand, tag="undo", frozen=True):
    """Takes back one of the organiser's acts. Organiser only."""

    act: Annotated[int, Meta(ge=1), doc("Its `number`.")]


class Pause(BaseCommand, tag="pause", frozen=True):
    """Holds the next round back, or lets it come. Organiser only."""

    paused: bool = True


class EndDrive(BaseCommand, tag="end_drive", frozen=True):
    """Ends a drive now. A round that some table has not finished is void. Organiser only."""

    accept: Annotated[bool, doc("On paper cards: although the totals don't add up.")] = False


class AskScoreCards(BaseCommand, tag="score_cards", frozen=True):
    """Asks for every round of a drive, with all its players. Answered by `score_cards`."""

    page: Annotated[int, Meta(ge=1, le=1000), doc("A large drive's come in several.")] = 1


TournamentCommand = (
    OpenTournament
    | Enter
    | Follow
    | Rematch
    | Compare
    | ChoosePartner
    | ChooseWay
    | RenameEntrant
    | GoHome
    | RemoveEntrant
    | LetBack
    | MergeEntrants
    | ReadNames
    | AddHallPlayer
    | AddHallPlayers
    | AddTable
    | ConfigureDrive
    | Begin
    | HallResult
    | ClearResult
    | NextRound
    | CardTotal
    | Undo
    | Pause
    | EndDrive
    | AskScoreCards
)
