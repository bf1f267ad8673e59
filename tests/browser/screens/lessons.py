"""The list of lessons, the teacher's longest speeches, a term's meaning, and the coached deal."""


async def walk(ala, server, check):
    await ala.open(f"{server.http}/learn")
    await check(".syllabus")
    await ala.open(f"{server.http}/learn/trumps?pace=instant")
    await check("[data-point=trump]", "next")
    await ala.touch(ala.find(".slip [data-term]").first)
    await check("#meaning")
    await ala.press("understood")
    await check("[data-stage=play]", "next")
    await ala.open(f"{server.http}/learn/first_deal?pace=instant")
    await check("[data-action=begin-deal]")
    await check("[data-hinted]", "begin-deal")
    await ala.rush()
    await check(".strip .slip")
