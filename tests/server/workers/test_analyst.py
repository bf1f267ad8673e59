import asyncio

import pytest

from tests.harness.waiting import eventually
from tests.server.workers.jobs import after
from whist_server.refusal import Refusal
from whist_server.workers import analyst as module
from whist_server.workers.processes import Processes


class Desk:
    """An analyst with one worker, which is kept busy until `open`."""

    def __init__(self, gate):
        self.analyst, self._gate, self.places = (
            module.Analyst(Processes(1, niceness=0, time_limit=120)),
            gate,
            {},
        )

    async def ask(self, name, address="here", **options):
        told = self.places.setdefault(name, []).append
        answer = self.analyst.answer(
            after, str(self._gate), name, address=address, tell_place=told, **options
        )
        task = asyncio.create_task(answer)
        await asyncio.sleep(0)
        return task

    def open(self):
        self._gate.touch()

    @property
    def worked_out(self):
        return self._gate.with_suffix(".log").read_text()


@pytest.fixture
async def desk(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_TELL_EVERY", 0.01)
    desk = Desk(tmp_path / "gate")
    yield desk
    desk.analyst.close()


async def test_askers_are_told_their_places_which_go_by_address_with_quick_ones_first(desk):
    tasks = [await desk.ask(name) for name in "abc"]
    assert desk.places == {"a": [], "b": [1], "c": [2]}
    tasks += [await desk.ask("d", "elsewhere"), await desk.ask("e", quick=True)]
    await eventually(lambda: [desk.places[name][-1] for name in "ebdc"] == [1, 2, 3, 4])
    desk.open()
    assert await asyncio.gather(*tasks) == list("abcde")
    assert desk.worked_out == "aebdc"


async def test_a_question_is_worked_out_once_and_only_while_somebody_waits_for_it(desk):
    first, gone, shared, sharer = [await desk.ask(name) for name in "abcc"]
    gone.cancel()
    shared.cancel()
    await eventually(lambda: desk.places["c"][-1] == 1)
    desk.open()
    assert [await first, await sharer, await (await desk.ask("c"))] == ["a", "c", "c"]
    assert desk.worked_out == "ac"


async def test_a_full_queue_refuses(desk, monkeypatch):
    monkeypatch.setattr(module, "_LONGEST_QUEUE", 1)
    *_, third = [await desk.ask(name) for name in "abc"]
    with pytest.raises(Refusal) as refusal:
        await third
    assert refusal.value.code == "unavailable"
