"""The page's model, in Node: its own tests, and what must agree with a real server."""

import json
import subprocess

from tests.harness.deals import a_deal, a_suit_each
from tests.harness.tools import ROOT, tool


def node(*arguments, given=""):
    command = [tool("node"), "--import", "./tests/page/page.js", *arguments]
    done = subprocess.run(command, input=given, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def in_node(module, script, argument):
    """Runs `script(module, argument)` on one of the page's modules."""
    program = f"""
        import {{ readFileSync }} from "node:fs";
        import * as module from "#web/{module}";
        console.log(JSON.stringify(await ({script})(module, JSON.parse(readFileSync(0)))));"""
    return json.loads(node("--input-type=module", "--eval", program, given=json.dumps(argument)))


def test_the_tests_written_for_node_pass():
    files = sorted((ROOT / "tests/page").glob("*.test.js"))
    assert files
    node("--test", "--test-force-exit", *files)


async def test_the_card_marked_as_winning_is_the_one_that_the_server_lets_win(serve_here):
    host = await (await serve_here()).host(deals=[a_deal(seed) for seed in (1, 2)])
    await host.play(2)
    await host.finished(2)
    reviews = [await host.ask("review", "review", deal=number) for number in (1, 2)]
    marked = in_node(
        "model/cards.js",
        """({ tricksOf, winnerSoFar }, reviews) => reviews.map(({ played, turn_up }) =>
            tricksOf(played).map((trick) => winnerSoFar(trick, turn_up[1])))""",
        reviews,
    )
    assert marked == [review["winners"] for review in reviews]


async def test_the_pages_fold_of_events_arrives_at_the_servers_snapshot(serve_here):
    server = await serve_here()
    host = await server.host(wait=True, deals=[a_suit_each(), a_suit_each()])
    await host.do("start")
    await host.play(2)
    await host.finished(2)
    await host.do("configure", hints=True)
    await host.do("ready")
    await host.play_until(9)
    passer_by = await server.join(host, seat="W")
    await passer_by.do("chat", text="Hello")
    await passer_by.do("leave")
    await host.do("configure", listed=True)
    ann = await server.join(host, "Ann", seat="N")
    await ann.do("rename", name="Anna")
    await ann.do("leave")
    await host.do("ping")

    folded = in_node(
        "model/fold.js",
        """({ fold }, [table, events]) => {
            for (const event of events) if (event.seq > table.seq) fold(table, event);
            return table;
        }""",
        [host.all("snapshot")[0], host.log],
    )
    snapshot = (await server.resume(host)).snapshot
    assert [seen["name"] for seen in snapshot["deal"]["seen"]] == ["Friend", "Anna"]
    assert without_defaults(folded) == without_defaults(snapshot)


def without_defaults(value):
    if isinstance(value, dict):
        said = {key: item for key, item in value.items() if item is not None and item is not False}
        return {key: without_defaults(item) for key, item in said.items()}
    return [without_defaults(item) for item in value] if isinstance(value, list) else value
