"""Every kind of log that is stored, and the policy for each. The names and prefixes are stored."""

from .store.interface import Kind

TABLE = Kind("table", "", opening_renews=False)
# These are deleted all day long, so their traces can wait for the files' usual upkeep.
TOURNAMENT_TABLE = Kind(
    "tournament_table", "tournament_table:", opening_renews=False, scrub_deleted=False
)
PLAYER = Kind("player", "player:", keep=365 * 86400)
TOURNAMENT = Kind("tournament", "tournament:")
CLUB = Kind("club", "club:", keep=2 * 365 * 86400)
ERASURE = Kind("erasure", "erasure:", keep=PLAYER.keep, opening_renews=False)

KINDS = (TABLE, TOURNAMENT_TABLE, PLAYER, TOURNAMENT, CLUB, ERASURE)
