import click

from .schedule import train


@click.command()
@click.option("--play", type=click.Choice(["trumps", "no-trumps"]), help="Both, unless given.")
def main(play: str | None) -> None:
    """Learn what the search needs, and write it into the package."""
    for has_trumps in [play == "trumps"] if play else [True, False]:
        train(has_trumps, effort=1 if has_trumps else 0.5)


main()
