"""The timings and limits of a running server, with their defaults."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    burst: float
    per_second: float


@dataclass(frozen=True, slots=True)
class Config:
    grace: float = 30.0
    """Seconds from dropping to a stand-in."""
    patience: float = 60.0
    """Seconds of waiting for a player before others may call a stand-in."""
    abandon_after: float = 86400.0
    """Seconds of absence after which the link opens a person's seat again."""
    between_rounds: float = 20.0
    """Seconds from a drive's last result to its next round, if not everybody is ready sooner."""
    clear_after: float = 3.0
    """Seconds for which a drive's table outlives its round."""
    retry: float = 0.5
    """Seconds before a table tries a failed store again."""
    handshake: float = 10.0
    """Seconds for an HTTP request and its answer, or a WebSocket's opening."""
    ping_after: float = 10.0
    """Seconds of silence, at least, before a ping; as many again before the socket is cut."""
    unseated: float = 60.0
    """Seconds that a connection may idle at no table."""
    call_after: float = 2.0
    """Seconds between looks for a player who is waited for, and should be called."""
    barred_for: float = 900.0
    """Seconds for which a removed player can't come back."""

    listing: bool = True
    """Whether tables can be offered to strangers."""
    contact: str | None = None
    what_is_stored: str | None = None

    max_tables: int = 100_000
    max_players: int = 100_000
    max_seats_per_player: int = 100
    max_tournaments: int = 20_000
    max_clubs: int = 20_000
    max_connections: int = 20_000
    max_watchers: int = 100
    max_tabs: int = 16
    """Connections that share a seat."""

    rate_limits: bool = True
    """False lifts everything below."""
    max_connections_per_address: int = 1000
    """A full drive behind one router can come back while its dead sockets still count."""
    max_tables_per_address: int = 1000
    """New ones, in a day."""
    max_players_per_address: int = 1000
    tournaments: Rate = Rate(200, 200 / 86400)
    """Opened by an address."""
    entries: Rate = Rate(2000, 2000 / 86400)
    """To tournaments, from an address: a full drive behind one router, five times a day."""
    messages: Rate = Rate(200, 50)
    chat: Rate = Rate(10, 1)
    chat_bytes: Rate = Rate(250_000, 500)
    """For an address: a few lines a second, for ever."""
    guesses: Rate = Rate(120, 1)
    joins: Rate = Rate(120, 1)
    questions: Rate = Rate(600, 10)
    """Reviews, exported deals and invites: each takes a millisecond or so."""
    analyses: Rate = Rate(120, 0.5)
    device_deals: Rate = Rate(500, 2000 / 86400)
    """Played with no signal, and sent for the record."""
