"""A drive on paper cards: the totals, the trumps on the hall's screen, and two sets of prizes."""

from tests.harness.entrant import Entrant


async def walk(ala, server, check):
    desk = await Entrant.opening(server, "drive", rounds=24, paper_cards=True, prizes_by_card=True)
    await desk.tell("add_hall_players", names=["Stanisław Żółkiewski", "Dot", "Bert", "W" * 40])
    await desk.tell("begin")
    for number in range(1, 5):
        await desk.tell("card_total", entrant=f"p{number}", totals=[70.5 + number, 80])
        await desk.tell("choose_way", entrant=f"p{number}", way="up" if number % 2 else "down")
    address = f"{server.http}/d/{desk.code}"
    await ala.remember("key", desk.key)
    await ala.open(address)
    await check(".card-totals")
    await ala.open(f"{address}?view=hall")
    await check(".wall-trumps")
    await desk.tell("end_drive", accept=True)
    await check(".wall [data-card]")
