"""docs/results.md, as it follows from the data and tools/results.md.in."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from keypeg import Game, Position
from keypeg._core import NEVER
from keypeg._report.phrases import duration
from keypeg._search import book
from recording import store
from recording.proofs import RIVAL, shipped
from recording.store import Entry

PAGE = store.ROOT / "docs" / "results.md"
TEMPLATE = store.ROOT / "tools" / "results.md.in"


def bracket(entry: Entry | None) -> str:
    if entry is None:
        return ""
    lower, value = entry["lower_bound"], entry["value"]
    if value is None:
        return f"{lower} or more"
    return f"**{value}**" if lower == value else f"{lower} to {value}"


def spent(entry: Entry | None) -> str:
    if entry is None:
        return ""
    if entry["core_seconds"] < 1:
        return "under 1 second"
    return duration(entry["core_seconds"])


def latest_proof(run: Entry) -> Entry | None:
    """Evidence stays as it was made, so a total is timed by the run that confirmed it, if any."""
    entry: Entry | None = run.get("other_keys") or run.get("total")
    return entry


def table(headings: str, rows: list[list[object]]) -> str:
    lines: list[Sequence[object]] = [headings.split(", "), ["---"] * len(rows[0]), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def opening_tables(openings: dict[str, Entry]) -> dict[str, str]:
    order = sorted(openings, key=lambda guess: openings[guess]["value"] or NEVER)
    cells = {
        (reply, guess): bracket({"lower_bound": lower, "value": total})
        for guess in order
        for reply, _, lower, total in openings[guess]["parts"]
    }
    free, consistent = (
        {move.guess: move.total for move in book.look_up(Position(Game(5, 8)), consistent=each)}
        for each in (False, True)
    )
    return {
        "openings": table(
            "Opening, Least total, In the book, With consistent play",
            [
                [guess, bracket(openings[guess]), free.get(guess, ""), consistent.get(guess, "")]
                for guess in order
            ],
        ),
        "positions": table(
            ", ".join(["Reply", *order]),
            [
                [reply, *(cells.get((reply, guess), "") for guess in order)]
                for reply in sorted({reply for reply, _ in cells})
            ],
        ),
    }


def rival(best: Entry, entry: Entry) -> str:
    if entry["lower_bound"] > best["value"]:
        verdict = "does not tie"
    else:
        verdict = "ties" if entry["value"] == best["value"] else "may tie"
    return (
        f"{entry['opening']} {verdict} with {best['opening']}. Its least total is {bracket(entry)}."
    )


def estimate_table(runs: dict[str, Entry]) -> str:
    rows: list[list[object]] = []
    for name, run in runs.items():
        if cost := run.get("estimate"):
            total, guessed = run.get("total"), cost["core_seconds"]
            proof = latest_proof(run) if total and total["lower_bound"] == total["value"] else None
            rows.append(
                [
                    name.replace(" --", ", "),
                    duration(cost["sample_seconds"]) + ", cut short" * (not cost["complete"]),
                    spent(cost) if guessed else "too little was timed",
                    spent(proof),
                    f"{guessed / proof['core_seconds']:.1f}" if proof and guessed else "",
                ]
            )
    rows.sort(key=lambda row: not row[-1])
    return table("Game, Sample, Estimate, Proof, Estimate over proof", rows)


def value_table(entries: dict[str, Entry]) -> str:
    rows: list[list[object]] = []
    for name, entry in entries.items():
        lower, upper = Fraction(entry["lower_bound"]), Fraction(entry["value"])
        if lower == upper:
            figures = [f"**{upper}**", f"{float(upper):.5f}"]
        else:
            ends = math.floor(lower * 10**5), math.ceil(upper * 10**5)
            figures = ["", " to ".join(f"{end / 10**5:.5f}" for end in ends)]
        weights = ", ".join(f"{code}: {weight}" for code, weight in entry["weights"].items())
        rows.append([name, *figures, weights, len(entry["mix"]), spent(entry)])
    return table("Game, Value, Average, Weight of each secret by class, Strategies, CPU time", rows)


def word_game_table(entries: dict[str, Entry], published: dict[str, int]) -> str:
    rows: list[list[object]] = [
        [
            f"`{name}`",
            f"{entry['secrets']:,}",
            f"{entry['guesses']:,}",
            bracket(entry),
            f"{entry['value'] / entry['secrets']:.4f}",
            f"`{entry['opening']}`",
            entry["worst"],
            spent(entry),
            published.get(name, ""),
        ]
        for name, entry in entries.items()
    ]
    return table(
        "Name, Secrets, Legal guesses, Least total, Average, Opening, Its longest game, CPU time, "
        "Published total",
        rows,
    )


def strategy_table(entries: dict[str, Entry]) -> str:
    rows: list[list[object]] = [
        [
            name,
            entry["value"],
            f"{entry['value'] / Game.parse(name).size:.4f}",
            entry["opening"],
            entry["worst"],
            entry["lower_bound"],
            spent(entry),
        ]
        for name, entry in entries.items()
    ]
    return table("Game, Total, Average, Opening, Worst case, Proven lower bound, CPU time", rows)


def recheck_table(entries: dict[str, Entry]) -> str:
    rows: list[list[object]] = [
        [
            f"`{shipped(f'{name}.recheck').name}`",
            f"{entry['leaves']:,}",
            f"{entry['searched']:,}",
            "all"
            if entry["rechecked"] == entry["leaves"]
            else f"{entry['rechecked']:,} of {entry['leaves']:,}",
            spent(entry),
        ]
        for name, entry in entries.items()
    ]
    return table("Record, Leaves, Those that need a search, Proven again, CPU time", rows)


def seventh_table(entry: Entry) -> str:
    won = entry["distribution"]
    headings = ", ".join(f"In {guesses}" for guesses in range(1, len(won) + 1))
    row = [*won[:-1], f"**{won[-1]}**", f"**{entry['total']}**", f"{entry['total'] / sum(won):.4f}"]
    return table(
        f"{headings}, Total, Average, CPU time, With symmetry alone",
        [[*row, spent(entry), spent(entry["plain"])]],
    )


def page() -> str:
    data = store.load()
    runs, published = data["runs"], data["published"]
    searched = [name for name, run in runs.items() if run.keys() != {"estimate"}]
    games = [Game.parse(name) for name in searched if "--" not in name]
    games.sort(key=lambda game: (game.colors == 2, not game.repeats, game.pegs, game.colors))
    rows: list[list[object]] = []
    for game in games:
        name = str(game)
        total, worst = runs[name].get("total"), runs[name].get("worst")
        checks = [
            text for key, text in (("other_keys", "keys"), ("plain", "plain")) if key in runs[name]
        ]
        figures = [f"{total['value'] / game.size:.4f}", total["opening"]] if total else ["", ""]
        rows.append(
            [
                name,
                bracket(total),
                *figures,
                spent(latest_proof(runs[name])),
                ", ".join(checks),
                bracket(worst),
                spent(worst),
                published.get(name, ""),
            ]
        )
    second: list[list[object]] = [
        [run["total"]["opening"], bracket(run["total"]), spent(run["total"]), published[name]]
        for name, run in runs.items()
        if "--consistent-after" in name
    ]
    return TEMPLATE.read_text(encoding="utf-8").format(
        games=table(
            "Game, Least total, Average, Opening, Its CPU time, Confirmed, Least worst case, "
            "Its CPU time, Published total",
            rows,
        ),
        second=table("Opening, Least total, CPU time, Published", second),
        word_games=word_game_table(data["word_games"], published),
        word_commands="\n".join(entry["command"] for entry in data["word_games"].values()),
        strategies=strategy_table(data["strategies"]),
        seventh=seventh_table(data["seventh"]["bulls-and-cows"]),
        values=value_table(data["values"]),
        estimates=estimate_table(runs),
        rechecks=recheck_table(data["rechecks"]),
        rival=rival(runs["5x8"]["total"], runs[f"5x8 --first {RIVAL}"]["total"]),
        **opening_tables(runs["5x8"]["openings"]),
    )
