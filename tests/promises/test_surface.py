"""What a release offered in Python and on the command line still holds.

Nothing in `released/` is ever edited. The wire has its own samples, in `tests/protocol`.
"""

import json
from pathlib import Path

import pytest

from tests.promises.surface import surface

RELEASED = Path(__file__).with_name("released")


def is_kept(parameter, fact, was, found):
    if fact == "choices":
        return {*was} <= {*found}
    if fact == "variable" and isinstance(found, list):  # the first one that is set counts
        return was in (found, found[0])
    if fact == "default" and parameter.startswith("--max-"):  # a limit may be raised
        return int(found) >= int(was)
    return was in (None, found)


def breaks(released, now):
    for name, before in released.items():
        if name not in now:
            yield f"{name} has gone"
            continue
        for parameter, facts in before.items():
            if parameter not in now[name]:
                yield f"{name} has lost {parameter}"
                continue
            for fact, was in facts.items():
                found = now[name][parameter].get(fact)
                if not is_kept(parameter, fact, was, found):
                    yield f"{name} {parameter}: its {fact} was {was} and is {found}"
        for parameter in now[name].keys() - before.keys():
            if "default" not in now[name][parameter]:
                yield f"{name} now needs {parameter}"


def test_nothing_that_was_released_has_gone_or_changed():
    releases, now = sorted(RELEASED.glob("*.json")), surface()
    assert releases
    for release in releases:
        assert set(breaks(json.loads(release.read_text()), now)) == set(), release.name


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (lambda now: now.pop("whist_client.Client.play"), "has gone"),
        (lambda now: now["whist arena"].pop("--seed"), "has lost --seed"),
        (lambda now: now["whist arena"]["--seed"].update(default="2"), "its default was 1"),
        (lambda now: now["whist serve"]["--max-tables"].update(default="9"), "its default was"),
        (lambda now: now["whist bot"]["--pace"]["choices"].pop(), "its choices"),
        (lambda now: now["whist_client.join"]["link"].update(place=1), "its place was 0"),
        (lambda now: now["whist_client.join"].update(key={"place": None}), "now needs key"),
    ],
)
def test_a_break_is_found(change, found):
    change(now := surface())
    (complaint,) = breaks(surface(), now)
    assert found in complaint
