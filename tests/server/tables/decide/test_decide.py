from tests.harness.tabletop import Tabletop


def test_anybody_sets_the_pace_and_the_host_sets_the_rest():
    top = Tabletop()
    top.join("Bob")
    top.send("Bob", "configure", pace="fast")
    assert top.send("Bob", "configure", pace="slow", level="easy") == "not_host"
    top.send("Ann", "configure", level="easy", hints=True)
    settings = top.public.settings
    assert (settings.pace, settings.hints, top.public.seats["E"].level) == ("fast", True, "easy")
    assert top.send("Ann", "configure", level="easy") == []


def test_honours_change_only_between_rubbers():
    top = Tabletop()
    assert top.send("Ann", "configure", honours=False) == "not_allowed/mid_rubber"
    top.play_rubber()
    top.send("Ann", "configure", honours=False)
    assert not top.public.settings.honours
