"""Tables that are offered to strangers, and what a server says of itself."""

from typing import Annotated

from msgspec import Struct

from .bases import BaseAnswer, BaseCommand, IsProgram, Name
from .shapes import Level, Pace, Seats, Settings, doc

MOST_LISTED = 50


class ListTables(BaseCommand, tag="list_tables", frozen=True):
    """Asks, at no table, for those that are open to strangers. Answered by `tables`."""


class FindTable(BaseCommand, tag="find_table", frozen=True):
    """Joins an open table or, if there is none, creates a listed one."""

    name: Name
    level: Annotated[Level, doc("For a table that has to be created.")] = "normal"
    pace: Annotated[Pace, doc("Likewise.")] = "normal"
    program: IsProgram = False


class AskAbout(BaseCommand, tag="about", frozen=True):
    """Asks about the server itself. Answered by `about`."""


class OpenTable(Struct, frozen=True):
    """It is listed and unlocked, and has a person present and a bot's seat."""

    table: str
    seats: Seats
    settings: Settings


class Tables(BaseAnswer, tag="tables", frozen=True):
    """Answers `list_tables`."""

    tables: list[OpenTable]


class About(BaseAnswer, tag="about", frozen=True):
    """Answers `about`."""

    listing: Annotated[bool, doc("Whether tables can be offered to strangers.")]
    contact: Annotated[str | None, doc("How to reach the operator, in their words.")] = None
    stored: Annotated[str | None, doc("What is stored, in the operator's words.")] = None
