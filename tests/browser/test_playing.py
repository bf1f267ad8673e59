"""The hand, the trick and the settings that change how they behave."""

from itertools import groupby, pairwise

import pytest
from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, PHONE, PHONE_ON_SIDE, PLAYABLE, READY, TABLET, in_browser
from tests.harness.deals import a_deal, a_suit_each

pytestmark = in_browser

# West deals and North leads, so South is third to play and has cards that it may not play.
THIRD_HAND = a_deal(4, "W")
UNPLAYABLE = "[data-hand] [aria-disabled=true]"


def zoomed(device):
    """At 200% a page has half as many CSS pixels each way."""
    return device | {"viewport": {side: size // 2 for side, size in device["viewport"].items()}}


@pytest.mark.parametrize(
    ("screen", "large"),
    [
        pytest.param(PHONE, False, id="phone"),
        pytest.param(PHONE, True, id="phone-large"),
        pytest.param(PHONE_ON_SIDE, False, id="phone-on-side"),
        pytest.param(TABLET, True, id="tablet-large"),
        pytest.param(zoomed(TABLET), False, id="tablet-200%"),
        pytest.param(DESKTOP, False, id="desktop"),
        pytest.param(zoomed(DESKTOP), True, id="desktop-large-200%"),
    ],
)
async def test_the_table_fits_and_every_card_is_40_px_to_the_finger(sit, screen, large):
    ala = await sit([THIRD_HAND], screen, "pl", prefs={"large": large})
    await ala.my_turn()
    widths = await ala.find("[data-hand] button").evaluate_all("""(cards) => cards.map((card) => {
        const { top, height } = card.getBoundingClientRect();
        const hit = (_, x) => card.contains(document.elementFromPoint(x, top + height / 2));
        return Array.from({ length: innerWidth }, hit).filter(Boolean).length;
    })""")
    assert len(widths) == 13
    assert min(widths) >= 40
    size = await ala.page.evaluate(
        "({ width: document.body.scrollWidth, height: document.documentElement.scrollHeight })"
    )
    assert size == screen["viewport"]
    for part in await ala.find("[data-show], .plate, .dealer, .trick .card, .tool:visible").all():
        await expect(part).to_be_in_viewport(ratio=0.99)


async def test_the_hand_is_sorted_with_colours_alternating_and_trumps_marked(sit):
    ala = await sit([THIRD_HAND])
    hand, trump = await ala.hand(), THIRD_HAND["turn_up"][1]
    suits = [(suit, list(cards)) for suit, cards in groupby(hand, key=lambda card: card[1])]
    assert sorted(hand) == sorted(THIRD_HAND["hands"]["S"])
    assert len(suits) == 4
    assert all((a in "HD") != (b in "HD") for (a, _), (b, _) in pairwise(suits))
    for _, cards in suits:
        assert cards == sorted(cards, key=lambda card: "AKQJT98765432".index(card[0]))
    assert suits[0][0] == trump
    await expect(ala.find("[data-trump]")).to_have_count(len(suits[0][1]))


async def test_by_touch_one_tap_raises_a_card_and_a_second_plays_it(sit):
    ala = await sit([a_deal()])
    first, second = (await ala.hand())[:2]
    for card in (first, second):
        await ala.card(card).tap()
        await expect(ala.find("[data-raised]")).to_have_attribute("data-card", card)
    await ala.card(second).tap()
    await expect(ala.card(second)).to_have_count(0)
    await expect(ala.card(first)).to_be_visible()

    await ala.press("menu", "settings")
    await ala.flip("oneTap")
    await ala.press("close")
    await ala.find(PLAYABLE).first.tap()
    await expect(ala.find("[data-hand] button")).to_have_count(11)


async def test_a_card_that_i_cannot_play_says_why(sit, server, device):
    ala = await sit([THIRD_HAND], device)
    await ala.my_turn()
    led = (await server.watch(ala)).played[0][1]
    await ala.touch(ala.find(UNPLAYABLE).first, force=True)
    await ala.reads(".prompt", "why.follow", suit=ala.words[f"suit.{led}"])
    await expect(ala.page).to_have_title(ala.say("title.turn"))

    await server.join(ala, "Bob", seat="W")
    await ala.play()
    await expect(ala.find(".seat[data-turn]")).to_contain_text("Bob")
    await ala.touch(ala.find(UNPLAYABLE).first, force=True)
    await ala.reads(".prompt", "why.others_turn", name="Bob")
    await expect(ala.page).to_have_title("Short Whist")


async def test_the_turn_up_lies_by_the_dealer_and_leaves_a_reminder(sit):
    ala = await sit([a_suit_each("W")])
    await ala.my_turn()
    dealer = ala.find(".seat[data-place=left] .dealer")
    await expect(dealer.get_by_role("img", name="Turn-up: two of clubs")).to_be_visible()
    await expect(ala.find("[data-show=trump]")).to_contain_text("clubs")
    await ala.play()
    await expect(dealer.locator(".card")).to_have_count(0)
    await expect(dealer.locator(".chip")).to_have_accessible_name("two of clubs")


@pytest.mark.parametrize("pace", ["instant", "fast"])
async def test_a_double_click_on_the_winning_card_does_not_lead_another(sit, pace):
    ala = await sit([a_suit_each()], DESKTOP, table={"pace": pace})
    await ala.my_turn()
    await ala.page.keyboard.press("Shift")  # skips the deal
    await ala.card("8D").hover()
    for clicks in (1, 2):
        await ala.page.mouse.down(click_count=clicks)
        await ala.page.mouse.up(click_count=clicks)
        # The worst case: the trick is won and gathered between the two clicks.
        await ala.reads(".prompt", "prompt.lead")
    await ala.press("hint")
    await expect(ala.find("[data-hinted]")).to_be_visible()
    assert len(await ala.hand()) == 12


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_a_finished_trick_stays_however_fast_the_events_come(visit, server, motion):
    players = await server.four(pace="fast")
    watcher = await visit(reduced_motion=motion)
    await watcher.open(f"{server.http}/t/{players['S'].table}")
    await watcher.press("watch")
    await watcher.find(".felt").evaluate("""(felt) => {
        Object.assign(window, { stays: [], flights: 0 });
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            flights += this.matches("[data-played]");
            return animate.apply(this, how);
        };
        let since;
        new MutationObserver(() => {
            const whole = felt.querySelectorAll("[data-played]").length === 4;
            if (!whole && since) stays.push(performance.now() - since);
            since = whole && (since || performance.now());
        }).observe(felt, { childList: true, subtree: true });
    }""")
    for player in players.values():
        await player.play(0, lambda guest: guest.legal[0] if len(guest.played) < 8 else None)

    await watcher.page.wait_for_function("() => stays.length === 2")
    assert min(await watcher.page.evaluate("stays")) > 800
    # Each of eight cards flies in, and out to the winner.
    assert await watcher.page.evaluate("flights") == (0 if motion == "reduce" else 16)


async def test_the_last_trick_can_be_looked_at_again(sit, server, device):
    ala = await sit([a_deal()], device)
    await ala.press("last-trick")
    await ala.reads("dialog", "last_trick.none")
    await ala.press("close")
    for _ in range(2):
        await ala.play()
    await ala.my_turn()
    await ala.press("last-trick")
    cards = ala.find("dialog [data-played]")
    await expect(cards).to_have_count(4)
    shown = await cards.evaluate_all("cards => cards.map((card) => card.dataset.played)")
    assert shown == (await server.watch(ala)).played[4:8]
    await expect(ala.find("dialog [data-winner]")).to_have_count(1)


async def test_the_last_trick_plays_itself_except_at_the_instant_pace(visit, server):
    host = await server.host(deals=[a_suit_each()])
    await host.play_until(48)
    ala = await (await visit()).take_over(server, host)
    await ala.page.clock.install()
    await ala.page.reload()
    await ala.my_turn()
    await ala.page.clock.run_for(2000)
    await ala.press("hint")
    await ala.reads(".prompt", "reason.only_card")

    await ala.press("menu", "settings")
    await ala.pick("pace", "fast")
    await ala.hears("news.pace", pace="Fast")
    await ala.press("close")
    await expect(ala.find(READY)).to_be_visible()


async def test_a_forced_card_is_played_for_me_if_i_ask(visit, server):
    deal = a_suit_each("S") | {"turn_up": "3D"}
    deal["hands"]["S"][0], deal["hands"]["W"][0] = "2C", "2D"  # South's only club
    host = await server.host(deals=[deal], wait=True)
    west = await server.join(host, seat="W")
    ala = await (await visit(prefs={"playForced": True})).take_over(server, host)
    await ala.press("start")
    await west.until(lambda: west.legal)
    await west.do("play", card="AC")
    await west.until(lambda: "2C" in west.played, "the forced card")


async def test_a_new_game_in_mid_deal_asks_first_and_the_old_one_is_kept(sit, server, device):
    ala = await sit(None, device, table={"level": "easy"})
    old, hand = ala.table, await ala.hand()
    await ala.press("new-game", "confirm")
    await ala.page.wait_for_url(lambda url: old not in url)
    await ala.at_table()
    assert (await server.watch(ala)).snapshot["settings"]["level"] == "easy"
    await ala.page.go_back()
    await ala.page.wait_for_url(f"**/{old}")
    assert await ala.hand() == hand


async def test_sounds_are_off_until_asked_for_and_the_screen_stays_awake(visit, server):
    ala = await visit()
    await ala.page.add_init_script("""
        Object.assign(window, { tones: 0, locks: 0 });
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (...when) {
            tones += 1;
            start.apply(this, when);
        };
        navigator.wakeLock.request = async () => ((locks += 1), { release: () => (locks -= 1) });
    """)
    await ala.take_over(server, await server.host())
    await ala.play()
    assert await ala.page.evaluate("[tones, locks]") == [0, 1]

    await ala.press("menu", "settings")
    await ala.flip("sounds")
    await ala.press("close")
    await ala.page.evaluate("tones = 0")
    await ala.play()
    await ala.page.wait_for_function("() => tones > 0")
    await ala.press("menu", "home")
    await ala.page.wait_for_function("() => locks === 0")


async def test_four_colours_and_easy_read_cards_are_settings(sit):
    ala = await sit([THIRD_HAND], TABLET)

    async def looks():
        faces = ala.find("[data-hand] .face")
        colours = await faces.evaluate_all("faces => faces.map((f) => getComputedStyle(f).color)")
        return len(set(colours)), await faces.locator(".small-face:visible").count()

    await ala.my_turn()
    assert await looks() == (2, 0)
    await ala.press("menu", "settings")
    await ala.flip("fourColours")
    await ala.flip("easyRead")
    await ala.page.reload()
    await ala.my_turn()
    assert await looks() == (4, 13)


async def test_large_makes_the_cards_larger_on_every_screen(sit):
    ala = await sit([THIRD_HAND], DESKTOP)

    async def widths():
        found = []
        for screen in (PHONE, PHONE_ON_SIDE, TABLET, DESKTOP):
            await ala.resize(screen)
            for part in (".hand", ".trick"):
                found.append(await ala.find(f"{part} .card").first.evaluate("c => c.offsetWidth"))
        return found[::2], found[1::2]

    await ala.my_turn()
    hands, tricks = await widths()
    await ala.press("menu", "settings")
    await ala.flip("large")
    await ala.press("close")
    larger_hands, larger_tricks = await widths()
    assert all(larger > 1.09 * usual for usual, larger in zip(hands, larger_hands, strict=True))
    assert all(larger >= usual for usual, larger in zip(tricks, larger_tricks, strict=True))
    assert all(larger_tricks[n] > 1.05 * tricks[n] for n in (2, 3))


async def test_playable_cards_are_lifted_and_the_rest_are_barely_shaded(sit):
    ala = await sit([THIRD_HAND], DESKTOP, reduced_motion="reduce")
    await ala.my_turn()

    async def lightness(card):
        greys = await ala.greys(card)
        return greys[len(greys) // 2]

    assert 0.9 <= await lightness(UNPLAYABLE) / await lightness(PLAYABLE) < 1
    lifts = await ala.find("[data-hand] .card").evaluate_all(
        "cards => cards.map((c) => parseFloat(getComputedStyle(c).translate.split(' ')[1] ?? 0))"
    )
    playable = await ala.find("[data-hand] button").evaluate_all("b => b.map(c => !c.ariaDisabled)")
    assert [lift < -15 for lift in lifts] == playable
    pips = ala.find("[data-hand] .index path")
    assert len(set(await pips.evaluate_all("pips => pips.map((p) => p.getAttribute('d'))"))) == 4
