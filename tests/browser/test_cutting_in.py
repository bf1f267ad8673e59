"""The fifth, sixth and seventh at an ordinary table."""

from playwright.async_api import expect

from tests.browser.visitor import DESKTOP, in_browser

pytestmark = in_browser

ONE_DEAL = {"game": "tricks", "length": 1}


async def cut_in(server, host, name):
    return await (await server.guest()).enter("cut_in", table=host.table, name=name)


async def test_a_fifth_waits_talks_comes_back_and_takes_a_seat_that_is_given_up(visit, server):
    host = await server.host(name="Ala", wait=True)
    *_, leaver = [await server.join(host, name) for name in ("Ola", "Jan", "Iza")]
    await host.do("start")
    ewa = await (await visit(prefs={"name": "Ewa"})).open(f"{server.http}/t/{host.table}")
    await ewa.reads("[data-action=join]", "cut_in")
    await ewa.press("join")
    await ewa.reads("[data-show=my-turn]", "waiting.after.rubber")
    await expect(ewa.find(".tags")).not_to_contain_text(ewa.words["tag.watching"])
    await ewa.press("chat", "phrase")
    await host.until(lambda: host.all("waiting_chat"))
    await (await cut_in(server, host, "Tom")).do("chat", text="Me too")
    await expect(ewa.find(".talk li").last).to_have_text("Tom Me too")
    await expect(ewa.find(".sending")).to_have_count(0)

    await ewa.press("close", "menu", "home")
    await ewa.reads("[data-action=carry-on]", "carry_on.cut_in")
    await ewa.press("carry-on")
    await expect(ewa.find(".bench b")).to_have_text(["Ewa", "Tom"])
    await leaver.do("leave")
    assert len(await ewa.hand()) == 13
    await ewa.hears("waiting.in")


async def test_the_host_removes_one_who_waits_and_goes_out_in_turn(visit, server):
    host = await server.host(name="Ala", wait=True, rules=ONE_DEAL)
    guests = [await server.join(host, name) for name in ("Ola", "Jan", "Iza")]
    ala = await (await visit(DESKTOP)).take_over(server, host)
    pest = await cut_in(server, host, "Pest")
    await ala.press("menu", "players", "remove-waiter", "confirm")
    await pest.until(lambda: pest.all("left"))
    guests += [await cut_in(server, host, name) for name in ("Ewa", "Tom", "Zoe")]
    await ala.hears("waiting.came", name="Zoe")
    await ala.press("start")
    for game in (2, 3):  # three of the four go out each time
        for each in guests:
            await each.play(game, lambda it, game=game: it.number < game and it.legal[0])
        await ala.my_turn()  # or the last game's end may still be on her screen
        await ala.rush()
        await ala.press("ready")
        await guests[0].until(lambda game=game: guests[0].number == game)
        lobby = await pest.ask("peek", "lobby", table=host.table)
        if any(each["player"]["name"] == "Ala" for each in lobby["waiting"]):
            break
    await ala.hears("waiting.out")
    await expect(ala.find("[data-total=waiting]").filter(has_text="Ala")).to_have_count(1)
