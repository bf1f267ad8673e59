"""A player's record: each deal is added once, and the sums are kept."""

from msgspec import Struct, field
from msgspec.structs import replace

from whist_protocol.cards import Seat
from whist_protocol.players import MyRecord, OldRubbers, OverPar, PastDeal, Results, Tally

from ...engine.scoring import BOOK
from ...study import rating
from ...study.finished_deal import DEALS_KEPT
from .luck import Sample

RECENT = 50
_MOST_POINTS = 64


class Record(Struct):
    deals: int = 0
    results: dict[str, Results] = field(default_factory=dict)
    luck: dict[str, Sample] = field(default_factory=dict)
    recent: list[PastDeal] = field(default_factory=list)
    with_par: int = 0
    over_par: float = 0.0
    rated: int = 0
    rated_over_par: float = 0.0
    """The same two without the deals of stored format 2, which made no allowance for company."""
    course: list[tuple[int, float]] = field(default_factory=list)
    """The last two, now and then, for the plot."""
    without_par: dict[int, Seat] = field(default_factory=dict)
    """The deals whose par is still to come, with the player's seat in each."""
    imported: dict[str, dict[str, OldRubbers]] = field(default_factory=dict)
    """The rubbers that were imported from each of the player's browsers."""
    on_device: dict[str, Results] = field(default_factory=dict)
    """These deals are on trust, so they are in no other sum."""

    def add(self, deal: PastDeal, luck: dict[str, Sample], game: str, rubber: str) -> None:
        """`game` and `rubber` are whom those count against, if the deal ends them; or `preset`."""
        self.deals, self.recent = deal.number, [deal, *self.recent[: RECENT - 1]]
        self.without_par[deal.number] = deal.seat
        if deal.preset:
            return
        sums = self.on_device if deal.on_device else self.results
        _count(_against(sums, deal.against).deals, deal.tricks > BOOK)
        if deal.game_result and game != "preset":
            _count(_against(sums, game).games, deal.game_result == "won")
        if deal.rubber_result and rubber != "preset":
            _count(_against(sums, rubber).rubbers, deal.rubber_result == "won")
        for kind, sample in () if deal.on_device else luck.items():
            self.luck[kind] = self.luck.get(kind, Sample()) + sample

    def add_par(self, number: int, par: float, over: float | None) -> None:
        self.without_par.pop(number, None)
        if (place := self.deals - number) < len(self.recent):
            self.recent[place] = replace(self.recent[place], par=par)
        if over is None:
            return
        self.with_par += 1
        self.over_par += over
        self.rated += 1
        self.rated_over_par += over
        step = self.course[0][0] if self.course else 1
        if self.with_par % step == 0:
            self.course.append((self.with_par, round(self.over_par, 2)))
        if len(self.course) >= _MOST_POINTS:
            self.course = self.course[1::2]

    def kept(self) -> list[int]:
        """The numbers of the deals whose cards are stored, the oldest first."""
        last = range(max(1, self.deals - DEALS_KEPT + 1), self.deals + 1)
        return sorted({*self.without_par, *last})

    def rename(self, names: dict[int, dict[Seat, str]]) -> None:
        self.recent = [replace(d, names=names.get(d.number, d.names)) for d in self.recent]

    def shown(self, levels_over_par: dict[str, float]) -> MyRecord:
        course = dict(self.course) | ({self.with_par: self.over_par} if self.with_par else {})
        return MyRecord(
            self.deals,
            self._results_with_imported(),
            {kind: sample.shown() for kind, sample in self.luck.items()},
            [
                OverPar(deals, round(total / deals, 2), round(rating.margin(deals), 2))
                for deals, total in course.items()
            ],
            levels_over_par,
            self.recent,
            *rating.plays_like(self.rated_over_par, self.rated),
            on_device=self.on_device,
        )

    def _results_with_imported(self) -> dict[str, Results]:
        results = dict(self.results)
        for browser in self.imported.values():
            for company, old in browser.items():
                mine = results.get(company) or Results(Tally(), Tally(), Tally())
                played, won = mine.rubbers.played + old.won + old.lost, mine.rubbers.won + old.won
                results[company] = replace(mine, rubbers=Tally(played, won))
        return results


def _against(sums: dict[str, Results], company: str) -> Results:
    return sums.setdefault(company, Results(Tally(), Tally(), Tally()))


def _count(tally: Tally, won: bool) -> None:
    tally.played += 1
    tally.won += won
