"""Finds somebody's bot and asks it for a card, with messages that point at what went wrong."""

import importlib
import inspect
import os
import reprlib
import sys
import traceback
from collections.abc import Callable
from types import ModuleType

import msgspec

from whist_protocol import Card, Snapshot, View
from whist_protocol.cards import PACK

Strategy = Callable[[View], Card]

_decode_table = msgspec.msgpack.Decoder(Snapshot).decode


class BotError(Exception):
    """A bot can't be loaded, has raised, or has not given a legal card."""


def load_bot(spec: str) -> Strategy:
    """The function that `"mybot:play"` names, looked for in the current folder first."""
    module_name, _, name = spec.partition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in (*module_name.split("."), name)):
        raise BotError(f"{spec!r} is not MODULE:FUNCTION. For play() in mybot.py, say mybot:play.")
    module = _import(module_name)
    source = getattr(module, "__file__", None) or module_name
    play: Strategy | None = getattr(module, name, None)
    if not callable(play):
        raise BotError(f"{source} has no function named {name}.")
    if inspect.iscoroutinefunction(play):
        raise BotError(f"{_named(play)} is async. A bot is a plain function: drop the `async`.")
    return play


def ask(play: Strategy, view: View) -> Card:
    """The bot's card, which is legal. The bot gets a copy of the view, and may change it."""
    copy = View(view.seat, _decode_table(msgspec.msgpack.encode(view.table)))
    try:
        card: object = play(copy)
    except (Exception, SystemExit) as error:
        raise BotError(f"{_named(play)} failed {_position(view)}\n{_trace(error)}") from error
    if isinstance(card, str) and card in view.legal:
        return view.legal[view.legal.index(card)]  # ours, since theirs may be a subclass of str
    raise BotError(
        f"{_named(play)} returned {reprlib.repr(card)} {_position(view)}\n"
        f"{_fault(card, view)} Choose from view.legal: {' '.join(view.legal)}."
    )


def _import(name: str) -> ModuleType:
    folder = os.getcwd()
    if folder not in sys.path:
        sys.path.insert(0, folder)
    importlib.invalidate_caches()
    file = name.replace(".", os.sep) + ".py"
    try:
        module = importlib.import_module(name)
    except (Exception, SystemExit) as error:
        # A module that the bot itself imports may be the missing one.
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            raise BotError(f"There is no {file} in {folder}.") from None
        raise BotError(f"{name} can't be imported.\n{_trace(error)}") from error
    found = getattr(module, "__file__", None)
    if os.path.isfile(file) and not (found and os.path.samefile(file, found)):
        raise BotError(f"Python already has a module named {name}. Give {file} another name.")
    return module


def _fault(card: object, view: View) -> str:
    if card is None:
        return "Is a `return` missing?"
    if not isinstance(card, str) or card not in PACK:
        return "A card is a string of rank and suit, such as 'TS' for the ten of spades."
    if card not in view.hand:
        return "It doesn't hold that card."
    return "It must follow suit."


def _named(play: object) -> str:
    code = getattr(play, "__code__", None)
    if code is None:
        return "The bot"
    return f"{code.co_name}() in {code.co_filename}, line {code.co_firstlineno},"


def _position(view: View) -> str:
    trick = " ".join(play.card for play in view.trick)
    return (
        f"as {view.seat} at trick {len(view.played) // 4 + 1}, "
        f"{f'after {trick}' if trick else 'on lead'}, holding {' '.join(view.hand)}."
    )


def _trace(error: BaseException) -> str:
    """The traceback, without the frames that lead from here to the author's code."""
    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, importlib.__file__, "<frozen importlib")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()
