"""A row for every command in the schema, and for every page. A new one takes a line here."""

from importlib import import_module
from typing import Any, get_args

from whist_protocol.commands import Command

from . import scenes as s


class Row:
    def __init__(
        self, label: str, scene: s.Scene, *before: tuple[str, dict[str, Any]], **fields: Any
    ) -> None:
        """The label is the command's type, and then after a comma any remark.

        The scene gives the sender, who first sends the commands `before`. A field such as
        `"$table"` stands for what the scene knows by that name.
        """
        self.label, self.scene, self.before, self.fields = label, scene, before, fields
        self.command = label.partition(",")[0]


class Again(Row):
    """For a command that can be sent over and over, with no need of a new scene each time."""


_BASE = "https://whist.example.org/"
_RUBBERS = {"hard": {"won": 1, "lost": 0, "points_won": 3, "points_lost": 0}}
_PUSH = "https://fcm.googleapis.com/fcm/send/benchmark"
_SUBSCRIPTION = {"endpoint": _PUSH, "keys": {"p256dh": "B" + "A" * 86, "auth": "A" * 22}}
_HELLO = ("hello", {"key": "$key"})

COMMANDS = [
    Again("ping", s.on_lead),
    Again("about", s.stranger),
    # The ways to a table
    Row("create", s.regular, name="Host"),
    Row("join", s.visiting(s.waiting_table), table="$table", name="Guest"),
    Row("cut_in", s.visiting(s.on_lead), table="$table", name="Guest"),
    Row("resume, asleep", s.returning(s.with_bots), _HELLO, table="$table", token="$token"),
    Row("watch", s.visiting(s.on_lead), table="$table"),
    Row("knock", s.visiting(s.on_lead), table="$table", seat="S"),
    Again("peek", s.visiting(s.on_lead), table="$table"),
    Again("peek, asleep", s.returning(s.with_bots), table="$table"),
    Row("list_tables", s.open_tables),
    Row("find_table", s.open_tables, name="Guest"),
    # At a table
    Row("start", s.waiting_table),
    Row("change_seat", s.waiting_table, seat="E"),
    Row("cut", s.waiting_table),
    Row("configure", s.waiting_table, level="hard"),
    Row("remove", s.waiting_table, seat="W"),
    Row("leave", s.on_lead),
    Row("play", s.on_lead, card="AS"),
    Row("claim", s.on_lead),
    Row("take_back", s.on_lead, ("play", {"card": "AS"})),
    Row("answer_take_back", s.asked_to_take_back, agree=True),
    Row("let_in", s.knocked_at, seat="S"),
    Row("call_stand_in", s.kept_waiting, seat="S"),
    Row("ready, and the deal", s.after_a_deal),
    Again("ready, changing nothing", s.on_lead),
    Again("back", s.on_lead),
    Again("chat", s.on_lead, text="Well played, partner"),
    Again("invite", s.on_lead, base=_BASE),
    Again("hint", s.with_bots),
    Again("why", s.with_bots),
    Again("review", s.after_a_deal, deal="$deal"),
    Again("export", s.after_a_deal, deals="$deals"),
    Row("par", s.after_a_deal, deal="$deal"),
    Row("analyse", s.after_a_deal, deal="$deal", seat="S"),
    # Players
    Row("hello, new", s.stranger),
    Row("hello, with many seats", s.returning(s.regular), key="$key"),
    Row("hello, an organiser", s.returning(s.mid_drive), key="$key"),
    Again("me, new", s.new_player),
    Again("me, with many seats", s.regular),
    Again("me, an organiser", s.mid_drive),
    Again("me, after the daily", s.after_the_daily),
    Again("record", s.regular),
    Again("my_data", s.regular),
    Again("device_link", s.regular, base=_BASE),
    Row("rename", s.regular, name="Another"),
    Row("give_up", s.regular, table="$table"),
    Row("learned", s.regular, lesson="trumps"),
    Row("choose_portrait", s.regular, portrait="cap"),
    Row("import_rubbers", s.regular, browser="1", rubbers=_RUBBERS),
    Row("add_deal", s.regular, **import_module("tests.harness.device_deals").device_deal()),
    Row("new_key", s.regular),
    Row("erase", s.regular),
    # Practice
    Row("practise", s.regular),
    Row("weak_spots", s.regular),
    Row("try_card", s.in_practice, position="$position", card="$answer", remember=True),
    Again("play_on", s.in_practice, position="$position"),
    # Being called
    Again("push_key", s.regular),
    Row("subscribe", s.regular, subscription=_SUBSCRIPTION),
    Row("unsubscribe", s.regular, ("subscribe", {"subscription": _SUBSCRIPTION}), endpoint=_PUSH),
    Again("visibility", s.regular, hidden=True),
    # Tournaments
    Row("open_tournament", s.new_player, format="drive"),
    Row("open_tournament, a challenge", s.new_player, format="challenge"),
    Row("follow", s.visiting(s.mid_drive), tournament="$tournament"),
    Row("enter", s.visiting(s.gathering), tournament="$tournament", name="Guest"),
    Row("enter, a challenge", s.visiting(s.finished_challenge), tournament="$tournament", name="A"),
    Row("rematch", s.finished_challenge),
    Again("compare", s.finished_challenge, deal=1),
    Again("chat, in a drive", s.mid_drive, text="Tea is served"),
    Again("read_names", s.gathering, text="$text"),
    Again("score_cards", s.mid_drive),
    Row("add_hall_players", s.empty_drive, names="$names"),
    Row("add_hall_player", s.gathering, name="Latecomer"),
    Row("choose_partner", s.gathering, entrant="$one", partner="$other"),
    Row("choose_way", s.gathering, entrant="$one", way="up"),
    Row("rename_entrant", s.gathering, entrant="$one", name="Another"),
    Row("remove_entrant", s.gathering, entrant="$one"),
    Row("let_back", s.gathering, ("remove_entrant", {"entrant": "$one"}), entrant="$one"),
    Row("merge_entrants", s.doubled_entry, entrant="$online", into="$one"),
    Row("configure_drive", s.gathering, title="Harvest drive"),
    Row("begin", s.gathering),
    Row("card_total", s.paper_drive, entrant="$one", totals=[80]),
    Row("add_table", s.mid_drive),
    Row("go_home", s.mid_drive, entrant="$one"),
    Row("hall_result", s.mid_drive, round=3, number=1, tricks=[8]),
    Row("clear_result", s.mid_drive, round=3, number=1),
    Row("next_round", s.mid_drive, ("pause", {"paused": False}), after=3),
    Row("pause", s.mid_drive, paused=False),
    Row("undo", s.mid_drive, act="$act"),
    Row("end_drive", s.mid_drive),
    # Clubs
    Row("open_club", s.new_player, title="Tuesdays", name="Ala"),
    Again("peek_club", s.visiting(s.club), club="$club"),
    Row("join_club", s.visiting(s.club), club="$club", name="Guest"),
    Row("leave_club", s.club),
    Row("go_to_club_table", s.club),
    Again("season", s.club),
    Again("club_invite", s.club, base=_BASE),
    Again("club_calendar", s.club, base=_BASE),
    Row("add_members", s.club, names=["Latecomer"]),
    Row("configure_club", s.club, best=2),
    Row("change_link", s.club),
    Row("remove_member", s.club, member="m2"),
    Row("admit_member", s.club, ("remove_member", {"member": "m2"}), member="m2"),
    Row("change_member", s.club, member="m2", name="Another"),
    Row("match_member", s.club, member="m2", device="m1"),
    Row("end_season", s.club),
    Row("take_over_drive", s.club, tournament="$tournament"),
]

PAGES = [
    Row("/", s.regular),
    Row("/learn", s.regular),
    Row("/learn/practice", s.regular),
    Row("/record", s.regular),
    Row("/t/{table}, at the door", s.visiting(s.waiting_table)),
    Row("/t/{table}, seated", s.with_bots),
    Row("/c/{tournament}", s.finished_challenge),
    Row("/c/daily", s.regular),
    Row("/club/{club}", s.club),
    Row("/d/{tournament}, at the desk", s.mid_drive),
    Row("/d/{tournament}, following", s.visiting(s.mid_drive)),
]


def commands_without_a_row() -> list[str]:
    types = {str(command.__struct_config__.tag) for command in get_args(Command)}
    return sorted(types - {row.command for row in COMMANDS})
