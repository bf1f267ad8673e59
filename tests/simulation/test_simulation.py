"""The simulation on each store. `--longer 20` runs twenty times the seeds."""

from collections import Counter

import pytest

from tests.harness.valkey import valkey_fixture  # noqa: F401
from tests.page.test_model import in_node
from tests.simulation.places import OnSqlite, OnValkey
from tests.simulation.running import STEPS, live, simulate
from whist_protocol.schema import schema

SEEDS = 8
COMMANDS = list(schema()["$defs"]["ClientFrame"]["discriminator"]["mapping"])
MUST_MEET = [
    *("kills", "unavailable", "weeks with no server", "jumps of the clock", "stale_turn"),
    *("RubberWon", "Trumps", "Claimed", "TakenBack", "TakeBackAsked", "TakeBackDropped", "Left"),
    *(
        "Knocking",
        "waited to cut in",
        "seats shared",
        "seats had back alone",
        "may tried",
        "views compared",
    ),
    *("SignedOut", "voided keys tried", "erasures searched for", "deals recorded"),
    *("tables finished", "later rounds", "drives finished", "challenges finished"),
    *("results recorded", "evenings counted", "seasons that outlived their drives"),
    "called",
]


@pytest.fixture(scope="module")
def worlds(pytestconfig):
    """What each run met, and what its devices folded. It runs on while something rare is unmet."""
    runs, met, least = [], Counter(), SEEDS * pytestconfig.getoption("longer")
    signs = [*MUST_MEET, *(("granted", kind) for kind in COMMANDS)]
    for seed in range(least + 2 * SEEDS):
        if seed >= least and all(met[sign] for sign in signs):
            break
        world = simulate(seed, STEPS)
        runs.append((world.met, world.features["Views"].traces if seed < SEEDS else []))
        met += world.met
    return runs


@pytest.fixture(scope="module")
def met(worlds):
    return sum((met for met, _ in worlds), Counter())


def test_every_promise_holds_through_all_that_should_be_met(met):
    assert [sign for sign in MUST_MEET if not met[sign]] == []


def test_every_command_in_the_schema_is_drawn_and_goes_through(met):
    assert [kind for kind in COMMANDS if not met["sent", kind]] == [], "see feature.py"
    assert [kind for kind in COMMANDS if not met["granted", kind]] == []


def test_the_pages_fold_arrives_at_the_same_tables(worlds):
    traces = [trace for _, traces in worlds for trace in traces]
    assert sum(len(events) for _, events, _ in traces) > 5000
    script = """({ fold }, traces) => traces.map(([table, events]) => {
        for (const event of events) fold(table, event);
        return table;
    })"""
    folded = in_node("model/fold.js", script, [trace[:2] for trace in traces])
    for table, (_, _, expected) in zip(folded, traces, strict=True):
        assert _as_shown(table) == _as_shown(expected)


def _as_shown(table):
    """The page keeps more talk than a snapshot has, and leaves `earlier` to reviews."""

    def said(value):
        if isinstance(value, dict):
            return {k: said(v) for k, v in value.items() if v not in (None, False, [])}
        return [said(item) for item in value] if isinstance(value, list) else value

    deal = table["deal"] and table["deal"] | {"earlier": None}
    return said(table | {"talk": table["talk"][-20:], "deal": deal})


def test_a_seed_gives_the_same_story_every_time():
    assert simulate(0, 100).told() == simulate(0, 100).told()


def test_a_seed_gives_the_same_story_on_sqlite_too(tmp_path):
    one, other = (simulate(0, 100, OnSqlite(tmp_path / name)).told() for name in ("a.db", "b.db"))
    assert one == other


def test_on_sqlite(tmp_path, pytestconfig):
    met = Counter()
    for seed in range(1000, 1000 + pytestconfig.getoption("longer")):
        met += simulate(seed, STEPS, OnSqlite(tmp_path / f"{seed}.db")).met
    assert [sign for sign in ("kills", "unavailable", "deals recorded") if not met[sign]] == []


async def test_on_two_nodes_of_valkey(valkey, pytestconfig):
    met = Counter()
    for seed in range(2000, 2000 + pytestconfig.getoption("longer")):
        await valkey.ask("FLUSHALL")
        met += (await live(seed, 300, OnValkey(valkey.url))).met
    assert [sign for sign in ("kills", "tables finished", "deals recorded") if not met[sign]] == []
