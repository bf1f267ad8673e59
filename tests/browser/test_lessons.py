"""The lessons, played as a beginner would, and the terms that explain themselves."""

from playwright.async_api import expect

from tests.browser.test_lesson_data import LESSONS
from tests.browser.visitor import DESKTOP, PHONE, in_browser
from tests.harness.deals import a_suit_each
from tests.harness.waiting import eventually

pytestmark = in_browser

PLAYED = [lesson for lesson in LESSONS if "scenes" in lesson]


async def begin(visitor, server, name):
    return await visitor.open(f"{server.http}/learn/{name}?pace=instant")


async def hears_teacher(visitor, lesson, key):
    await visitor.reads(".slip", f"lesson.{lesson}.{key}")


async def test_every_lesson_can_be_finished_and_is_remembered(visit, server):
    """From inside the page, since there are some 150 taps."""
    ala = await begin(await visit(PHONE, "pl"), server, "next")
    for lesson in PLAYED:
        steps = [step for scene in lesson["scenes"] for step in scene["steps"] if "say" in step]
        said = [(ala.words[f"lesson.{lesson['name']}.{s['say']}"], s.get("card")) for s in steps]
        await ala.page.wait_for_function(
            """(said) => {
                const [text, card] = said[0] ?? [];
                const target = document.querySelector(
                    card ? `[data-card="${card}"]:not([aria-disabled])` : "[data-action=next]");
                if (target && document.querySelector(".slip").textContent.includes(text)) {
                    target.click();
                    said.shift();
                }
                return !said.length;
            }""",
            arg=said,
            polling=10,
        )
        await hears_teacher(ala, lesson["name"], "moral")
        await ala.press("next-lesson")
    await expect(ala.find("[data-hand] button")).to_have_count(13)
    await ala.page.evaluate("localStorage.removeItem('whist.lessons')")  # the server remembers
    await ala.open(f"{server.http}/learn")
    await expect(ala.find("[data-done]")).to_have_count(len(PLAYED))
    await ala.reads("[data-action=begin]", "lesson.first_deal.title")


async def test_a_wrong_card_is_explained_and_taken_back(visit, server, device):
    ala = await begin(await visit(device), server, "partners_trick")
    await ala.my_turn()
    await ala.play("8H")
    await hears_teacher(ala, "partners_trick", "waste")
    await expect(ala.find("[data-played]")).to_have_count(3)
    await ala.press("take-back")
    await ala.my_turn()
    assert sorted(await ala.hand()) == ["2C", "8H"]
    await expect(ala.find("[data-played]")).to_have_count(2)
    await ala.play("2C")
    await hears_teacher(ala, "partners_trick", "rid")


async def test_a_double_tap_goes_one_step_and_each_step_can_be_gone_back(visit, server):
    ala = await begin(await visit(DESKTOP), server, "highest")
    state = """() => [".slip p", ".trick", ".hand", "[data-show=tricks]"].map(
        (part) => document.querySelector(part)?.textContent)"""
    steps = [step for scene in PLAYED[0]["scenes"] for step in scene["steps"] if "say" in step][:5]
    seen = []
    for step in steps:
        await hears_teacher(ala, "highest", step["say"])
        seen.append(await ala.page.evaluate(state))
        if "card" in step:
            await ala.play(step["card"])
        elif len(seen) == 1:
            await ala.action("next").dblclick(delay=60)
        else:
            await ala.action("next").press("Enter")
    await ala.page.wait_for_function(f"(last) => ({state})()[0] !== last", arg=seen[-1][0])
    for step in reversed(steps):
        await ala.action("step-back").press("Enter")
        await hears_teacher(ala, "highest", step["say"])
        assert await ala.page.evaluate(state) == seen.pop()
    await expect(ala.action("step-back")).to_have_count(0)


async def test_an_equal_card_is_as_right_as_the_written_one(visit, server):
    ala = await begin(await visit(DESKTOP), server, "long_suit")
    await ala.press("next")
    for card, asked in (("KD", "start"), ("AD", "again"), ("2D", "thirteenth")):
        await hears_teacher(ala, "long_suit", asked)
        await ala.play(card)
    await hears_teacher(ala, "long_suit", "two_wins")


async def test_a_lesson_by_keyboard_is_spoken_and_hides_what_it_has_not_taught(visit, server):
    ala = await begin(await visit(DESKTOP), server, "highest")
    for key in ("table", "turns"):
        await ala.hears(f"lesson.highest.{key}")
        await expect(ala.action("next")).to_be_focused()
        await ala.page.keyboard.press("Enter")
    await ala.hears("lesson.highest.numbers")
    await expect(ala.find("[data-show=trump]")).to_be_hidden()
    await ala.page.keyboard.press("ArrowRight")
    await ala.page.keyboard.press("Enter")
    await ala.hears("lesson.highest.trick")
    await expect(ala.find("#spoken")).not_to_contain_text(ala.say("prompt.holding_up"))


async def test_the_coach_advises_at_every_turn_of_the_first_deal(visit, server):
    ala = await begin(await visit(DESKTOP), server, "first_deal")
    await ala.reads("dialog h2", "lesson.first_deal.title")
    await ala.press("begin-deal")
    for trick in range(13):
        await expect(ala.find("[data-hand] button")).to_have_count(13 - trick)
        if trick == 2:
            await ala.page.reload()
        await ala.play(await ala.find("[data-hinted]").get_attribute("data-card"))
    await hears_teacher(ala, "first_deal", "moral")
    await ala.page.reload()
    await hears_teacher(ala, "first_deal", "moral")
    await ala.press("ready")
    await ala.page.wait_for_url("**/t/*")
    await ala.my_turn()
    await expect(ala.find("[data-hinted], .strip")).to_have_count(0)
    await ala.open(f"{server.http}/learn")
    await expect(ala.find("[data-done]")).to_have_attribute("data-lesson", "first_deal")


async def test_a_term_gives_its_meaning_even_over_a_panel(visit, server, language):
    ala = await (await visit(PHONE, language)).open(server.http)
    await ala.press("rules")
    await ala.touch(ala.find(".rules [data-term=ruff]").first)
    await expect(ala.find("#meaning h2")).to_have_text(ala.words["term.ruff"].split(":")[0])
    await ala.find("#meaning [data-term=trumps]").press("Enter")
    await expect(ala.find("#meaning h2")).to_have_text(ala.words["term.trumps"].split(":")[0])
    await ala.page.keyboard.press("Escape")
    await expect(ala.find("#meaning")).to_have_count(0)
    await expect(ala.find(".rules [data-term=ruff]").first).to_be_focused()


async def test_the_tables_labels_are_terms_for_a_learner_and_retire_once_read(visit, server):
    host = await server.host(deals=[a_suit_each("E")] * 2)
    ala = await visit(PHONE, "pl")
    await ala.remember("learner", 2)
    await ala.take_over(server, host)
    for where, term in (("[data-seat=E]", "dealer"), ("[data-seat=W]", "bot"), (".tags", "preset")):
        await ala.touch(ala.find(f"{where} [data-term={term}]"))
        await expect(ala.find("#meaning h2")).to_have_text(ala.words[f"term.{term}"].split(":")[0])
        await ala.press("understood")
    await ala.rush()
    await ala.next_deal()
    await expect(ala.find(".board [data-term=trumps]")).to_be_visible()
    await expect(ala.find("[data-term=bot], [data-term=preset]")).to_have_count(0)
    await ala.rush()
    await expect(ala.find(".board [data-term]")).to_have_count(0)


async def test_a_setting_has_the_table_say_why_each_trick_was_won(sit):
    ala = await sit([a_suit_each("E")], DESKTOP, table={"pace": "fast"})
    await ala.press("menu", "settings")
    await ala.flip("whyWon")
    await ala.press("close")
    await ala.play()
    await ala.reads(".prompt", "why_won.ruff")
    await ala.hears("why_won.ruff")


async def test_a_first_visit_is_offered_the_lessons_once(visit, server):
    ala = await (await visit(PHONE)).open(server.http)
    await expect(ala.action("play-now")).to_be_in_viewport(ratio=1)
    await ala.press("teach-me")
    await hears_teacher(ala, "highest", "table")
    await ala.page.go_back()
    await expect(ala.action("learning")).to_be_visible()
    await expect(ala.action("teach-me")).to_have_count(0)
    await ala.page.reload()
    await ala.press("learn")
    await ala.reads("[data-action=begin]", "lesson.highest.title")


async def test_my_other_device_knows_which_lessons_i_have_done(visit, server):
    ala = await visit(PHONE)
    await ala.remember("lessons", ["highest"])  # finished while the server was away
    await ala.open(f"{server.http}/learn")
    key = await ala.key()
    other = await server.player(key)

    async def told():
        return (await other.ask("me", "me"))["lessons"]

    await eventually(told, "the lesson")
    tablet = await visit(DESKTOP)
    await tablet.remember("key", key)
    await tablet.open(f"{server.http}/learn")
    await tablet.reads("[data-action=begin]", "lesson.suits.title")
