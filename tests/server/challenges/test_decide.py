from random import Random

import msgspec
import pytest

from whist_protocol.tournament_commands import OpenTournament
from whist_server.challenges import decide as rules
from whist_server.challenges.state import BotResult, ChallengeEntry, Finisher
from whist_server.challenges.view import Attempt, seen_by


def a_challenge(day=None, bots=(5, 6, 7, 8)):
    challenge = rules.new_challenge(OpenTournament("challenge", deals=1), "Ala", Random(1), day)
    for level, tricks in zip(rules.LEVELS, bots, strict=False):
        challenge.apply(rules.bot_result(challenge, BotResult(level, 1, tricks), None))
    return challenge


def finish(challenge, name, tricks):
    finisher = Finisher(name, name, [tricks])
    challenge.apply(rules.finish(challenge, finisher, challenge.finishers, None))
    return Attempt(True, 1, finisher)


def rows(challenge, attempt):
    seen = seen_by(challenge, "CODE", attempt.result.player, attempt)
    return [(row.name, round(row.percent, 1), row.place) for row in seen.standings]


@pytest.mark.parametrize(
    ("field", "percents"),
    [
        ([[9], [7], [7]], [100, 25, 25]),
        ([[6], [6]], [50, 50]),
        ([[9, 0], [7, 13], [7, 5]], [50, 62.5, 37.5]),
    ],
)
def test_percentages(field, percents):
    counts = [[deal.count(n) for n in range(14)] for deal in zip(*field, strict=True)]
    assert [rules.percent(counts, tricks) for tricks in field] == percents


def test_friends_have_names_and_places_and_bots_no_place():
    challenge = a_challenge()
    ala, _ = finish(challenge, "Ala", 7), finish(challenge, "Ola", 9)
    assert rows(challenge, ala) == [
        ("Ola", 100, 1),
        ("Expert", 80, None),
        ("Ala", 50, 2),
        ("Hard", 50, None),
        ("Normal", 20, None),
        ("Easy", 0, None),
    ]


def test_a_daily_lists_only_the_bots_and_me_but_counts_everybody():
    challenge = a_challenge("2026-12-26")
    ala, _ = finish(challenge, "Ala", 7), finish(challenge, "Ola", 9)
    assert [name for name, *_ in rows(challenge, ala)] == [
        "Expert",
        "Ala",
        "Hard",
        "Normal",
        "Easy",
    ]
    assert ("Ala", 50, None) in rows(challenge, ala)


def test_no_result_is_shown_before_mine_and_the_four_bots_are_in():
    challenge = a_challenge(bots=(5, 6, 7))
    for attempt, phase in [
        (Attempt(), "gathering"),
        (Attempt(True), "playing"),
        (finish(challenge, "Ala", 7), "playing"),
    ]:
        seen = seen_by(challenge, "CODE", "Ala", attempt)
        assert (seen.phase, seen.standings, seen.challenge.results) == (phase, [], [])


def test_a_result_is_not_counted_on_a_look_that_may_be_out_of_date():
    challenge = a_challenge()
    ala = finish(challenge, "Ala", 7).result
    assert rules.finish(challenge, ala, 0, None) is None
    for number in range(70):
        finish(challenge, str(number), 7)
    assert ala not in challenge.listed
    assert rules.finish(challenge, ala, 0, None) is None
    assert rules.bot_result(challenge, BotResult("easy", 1, 5), None) is None


def test_what_is_kept_and_sent_does_not_grow_with_the_field():
    def sizes(finishers):
        challenge = a_challenge()
        for number in range(finishers):
            challenge.apply(rules.start(challenge, f"{number:06}", None))
            last = finish(challenge, f"{number:06}", number % 14)
            challenge.apply(ChallengeEntry(recorded=(challenge.changes, challenge.unrecorded)))
        seen = seen_by(challenge, "CODE", last.result.player, last)
        return [len(msgspec.json.encode(each)) for each in (challenge, seen)]

    for few, many in zip(sizes(10), sizes(10_000), strict=True):
        assert many < few * 1.1  # only the counts' digits
