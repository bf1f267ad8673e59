"""Questions about deals: each is answered under its `id`, and opens no deal that is in play."""

from typing import get_args

from tests.simulation.feature import Feature, after, before, command, hears
from whist_protocol import Snapshot
from whist_protocol import answers as a
from whist_protocol.cards import SEATS
from whist_protocol.events import Event
from whist_protocol.open_tables import Tables

BASE = "https://whist.example/"


class Study(Feature):
    always = True

    def __init__(self, world):
        super().__init__(world)
        self._turns = {}
        """By device, the legal cards of each turn that it has had since it asked for a hint."""

    def _a_deal(self, device):
        """Often one that is still in play."""
        if device.me and device.me.deals and self.rng.random() < 0.4:
            return {"deal": self.rng.randint(1, device.me.deals), "record": True}
        if device.view and (deal := device.view.table.deal):
            return {"deal": max(1, deal.number - self.rng.choice([-1, 0, 1, 1]))}
        return None

    @command("review", 2, answer=a.Review)
    @command("par")
    def review(self, device):
        return self._a_deal(device)

    @command("analyse")
    def analyse(self, device):
        return (deal := self._a_deal(device)) and deal | {"seat": self.rng.choice(SEATS)}

    @command("export", answer=a.Pbn)
    def export(self, device):
        return (deal := self._a_deal(device)) and {"deals": [deal.pop("deal")], **deal}

    @command("hint", 2, answer=a.Hint)
    def hint(self, device):
        return {} if device.view and device.view.legal else None

    @command("why", answer=a.Why)
    def why(self, device):
        return {} if device.seat else None

    @command("invite", 0.3, answer=a.Invite)
    def invite(self, device):
        return {"base": BASE} if device.table or device.tournament else None

    @command("ping", 0.3, answer=a.Pong)
    @command("about", 0.3, answer=a.About)
    def at_any_time(self, device):
        return {}

    @command("list_tables", answer=Tables)
    def list_tables(self, device):
        return None if device.table else {}

    @after()
    def it_is_answered_or_refused_in_earnest(self, device, sent):
        met = self.world.met
        met["sent", sent.kind] += 1
        if sent.error:
            met[sent.error.code] += 1
            assert sent.refusal not in ("table_damaged", "busy"), sent.error
        elif sent.kind not in ("par", "analyse", "practise", "try_card", "weak_spots"):
            met["granted", sent.kind] += 1
            due = self.world.answers.get(sent.kind)
            assert not due or type(sent.answer) is due, f"{sent.kind} got {sent.answer} by its id"

    @hears(a.Par, a.Analysis)
    def a_later_answer_has_its_id(self, device, answer):
        assert answer.id, "an answer came without its id"
        self.world.met["granted", "par" if type(answer) is a.Par else "analyse"] += 1

    @after("review", "export")
    def only_a_finished_deal_is_opened(self, device, sent):
        table = sent.answer and not sent.fields.get("record") and device.view and device.view.table
        if table and table.deal:
            finished = table.deal.number - (table.phase == "playing")
            (asked,) = sent.fields.get("deals") or [sent.fields["deal"]]
            # A table on another node may be a card ahead of this one.
            nearly = asked == table.deal.number and len(table.deal.played) > 44
            assert asked <= finished or nearly, "a card leaked: a deal in play was laid open"

    @before("hint")
    def begin_to_note_turns(self, device, sent):
        if not any(each.kind == "hint" and each is not sent for each in device.pending):
            self._turns[device] = {}
        self.note_the_turn(device, None)

    @hears(Snapshot, *get_args(Event))
    def note_the_turn(self, device, _):
        if device in self._turns and device.view and device.view.legal:
            self._turns[device][device.view.deal.turn.seq] = device.view.legal

    @hears(a.Hint)
    def a_hint_is_a_legal_card(self, device, hint):
        """At the turn that it names: another tab's card may get here before it."""
        legal = self._turns[device].get(hint.turn, ())
        assert hint.card in legal, "a hint is not a legal card of a turn that was asked about"
