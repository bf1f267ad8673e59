"""Learning from a deal: hints, reviews, links that carry a deal, and PBN."""
