"""The page for keeping the game, as it is where the host doesn't offer it, and a device's deals."""

from tests.harness.device_deals import device_deal


async def walk(ala, server, check):
    await ala.open(f"{server.http}/offline")
    await check(".offline .paper")
    await (await server.player(await ala.key())).do("add_deal", **device_deal())
    await ala.open(f"{server.http}/record")
    await check("[data-show=on-device]")
