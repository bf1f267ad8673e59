"""The project's targets, each beside what a run measured."""

from statistics import median

from .results import Results, with_spread


def targets(results: Results) -> list[list[str]]:
    """The figure, its target, its measure and the verdict, for each that was measured."""
    plan, lines = results.plan, []

    def line(figure: str, values: list[float], most: float, unit: str, *, ok: bool = True) -> None:
        if values:
            met = "yes" if ok and median(values) <= most else "**no**"
            lines.append([figure, f"≤ {most:g}{unit}", with_spread(values), met])

    def ours(part: str, figure: str) -> list[float]:
        return results.values(part, "ours", figure)

    def clean(part: str) -> bool:
        return not any(ours(part, "errors"))

    for row, who, target, aim in (("ours", "browser", 1.4, 1), ("plain", "plain client", 0.8, 0.5)):
        ratios = results.ratios("flat", "colyseus", "cpu_us", row)
        line(f"CPU for a {who}'s move, flat out, against Colyseus", ratios, target, "×")
        line("… the aim", ratios, aim, "×")
    for part, rival, case in (
        ("flat", "colyseus-arrays", "flat out, against Colyseus with array frames"),
        ("paced", "colyseus", "paced, against Colyseus as its docs show"),
        ("paced", "colyseus-arrays", "paced, against Colyseus with array frames"),
    ):
        line(f"CPU a move, {case} (an aim)", results.ratios(part, rival, "cpu_us"), 1, "×")

    for label, most in (("ready, changing nothing", 5), ("peek", 10), ("chat", 20)):
        line(f"`{label}`, in pings", results.values("costs", label, "pings"), most, "")
    for command in ("hello", "me"):
        new = results.values("costs", f"{command}, new", "large_us")
        for who in ("an organiser", "with many seats"):
            theirs = results.values("costs", f"{command}, {who}", "large_us")
            ratios = [one / other for one, other in zip(theirs, new, strict=False)]
            line(f"`{command}`, {who}, at the larger size, against a new player's", ratios, 3, "×")

    crowd = f"99% of moves seen by all four, at {plan.paced_tables:,} tables, with no errors"
    line(crowd, ours("paced", "p99_ms"), 25, " ms", ok=clean("paced"))
    line("Memory for a seated connection", ours("paced", "connection_kb"), 25, " KB")
    for rival, case in (("colyseus", "as its docs show"), ("colyseus-arrays", "with array frames")):
        line(f"… against Colyseus {case}", results.ratios("paced", rival, "connection_kb"), 1, "×")

    scale = f"CPU a move at {plan.many_tables:,} tables against {plan.tables:,}"
    line(scale, ours("scale", "ratio"), 1.2, "×")
    wake = f"Waking a table of {plan.many_deals:,} deals against one of {plan.few_deals}"
    line(wake, ours("wake", "ratio"), 1.2, "×")
    line("Start to first answer", ours("start", "start_s"), 0.5, " s")
    finishing = f"Finishing a challenge after {plan.finishers:,} others against 10"
    line(finishing, ours("finish", "ratio"), 1.2, "×")
    moving = f"{plan.drive_players} online players at their next tables"
    line(moving, ours("drive", "last_ms"), 1000, " ms")
    late = f"A result in round {plan.late_round} against round 1"
    line(late, ours("result", "ratio"), 1.2, "×")
    line("A first visit holds its cards", ours("visit", "first_s"), 1.5, " s")
    line("… a later one", ours("visit", "later_s"), 0.8, " s")
    thinking = f"99% of people's moves while {plan.expert_tables} Expert tables think"
    line(thinking, ours("thinking", "p99_ms"), 20, " ms", ok=clean("thinking"))
    players, whole = f"With {plan.players:,} players", clean("players")
    line(f"{players}, bots' cards hurried", ours("players", "hurried"), 0, "", ok=whole)
    line("… 99% of bots' cards after their pause", ours("players", "bot_late_ms"), 100, " ms")
    line("… 95% of analyses", ours("players", "analysis_s"), 5, " s", ok=whole)
    churn = f"Memory after {plan.passing_tables:,} tables have gone, against its level before"
    line(churn, ours("churn", "ratio"), 1.1, "×")
    return lines
