"""Practice: a position, its verdict, and the play so far."""

# Positions are drawn by chance, so whatever verdict comes is made longer than any real one.
LENGTHEN = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`.slip.practice > p::after { content: "${"more words ".repeat(30)}" }`);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}"""


async def walk(ala, server, check):
    await ala.open(f"{server.http}/learn/practice?pace=instant&topic=trumps")
    await ala.my_turn()
    await check(".slip[data-stage=choose]")
    await ala.play()
    await ala.page.evaluate(LENGTHEN)
    await check("[data-action=play-on]")
