"""How much one address may do."""

from ..clock import Clock
from ..config import Config, Rate
from ..rates import Bucket

TOO_MANY_TOURNAMENTS = "Your address has opened or entered too many tournaments."
_DAY = 86400
_GUESSING = "Too many wrong codes came from your address. Wait a minute."


class Address:
    """What all connections from one address share."""

    def __init__(self, config: Config, clock: Clock) -> None:
        self.connections = 0
        self.is_proxy = False
        """Then strangers share it, and one's removal must not keep the others out."""
        self.seats_among_strangers: tuple[str, ...] = ()
        """The last few, by their tokens' hashes, so that a new browser doesn't escape a bar."""
        a_day = config.max_tables_per_address
        self.tables = Bucket(Rate(a_day, a_day / _DAY), config, clock)
        a_day = config.max_players_per_address
        self.players = Bucket(Rate(a_day, a_day / _DAY), config, clock)
        self.tournaments = Bucket(config.tournaments, config, clock)
        self.entries = Bucket(config.entries, config, clock)
        self.guesses = Bucket(config.guesses, config, clock)
        self.joins = Bucket(config.joins, config, clock)
        self.questions = Bucket(config.questions, config, clock)
        self.analyses = Bucket(config.analyses, config, clock)
        self.device_deals = Bucket(config.device_deals, config, clock)
        self.chat_bytes = Bucket(config.chat_bytes, config, clock)

    def check_guesses(self) -> None:
        """Comes before looking a code up, so that right and wrong ones then look alike."""
        self.guesses.take(_GUESSING, "too_many_guesses")
        self.guesses.give(1)

    def count_wrong_guess(self) -> None:
        self.guesses.take(_GUESSING, "too_many_guesses")

    @property
    def spent_nothing(self) -> bool:
        return all(each.full for each in vars(self).values() if isinstance(each, Bucket))
