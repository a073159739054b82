"""An argument, told in sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator

from keypeg._coach.steps.facts import Facts
from keypeg._coach.steps.ladder import Argument
from keypeg._coach.steps.techniques import FAILS
from keypeg._coach.steps.toolbox import Chain, Enough, Toolbox, has_conflict
from keypeg._coach.steps.voice import Voice, listed
from keypeg._model.rows import rows_named


def technique_of(argument: Argument) -> str:
    """The name of the hardest technique that it uses."""
    if argument.supposed:
        return "cases" if argument.cases else "suppose" if argument.chain else "search"
    hardest = max(reversed(argument.chain), key=lambda link: link.technique.cost).technique
    return "link rows" if len(hardest.rows) < 2 <= len(argument.rows) else hardest.name


def _named(rows: tuple[int, ...]) -> str:
    return rows_named(sorted(row + 1 for row in rows))


class Teller:
    """It tells the steps in order. If a step needs a fact that an earlier one has shown, it recalls
    the fact and does not explain it again."""

    def __init__(self, toolbox: Toolbox, voice: Voice) -> None:
        self._toolbox = toolbox
        self._grid = toolbox.grid
        self._voice = voice
        self._shown = Facts()
        self._denied = 0  # The facts that a sentence has said are false.

    def tell(self, argument: Argument, later: str) -> str:
        """The step's text. `later` holds the symbols in the rows that later steps cite."""
        told = self._refutation(argument) if argument.supposed else self._chain(argument)
        last = told[-1].rpartition("so ")[2]
        if left := [*self._left_alone(argument, last), *self._left_out(argument, last, later)]:
            told.append(f"that leaves {listed(left)}")
        return " ".join(f"{_capital(sentence)}." for sentence in told)

    def _chain(self, argument: Argument) -> list[str]:
        voice, sentences = self._voice, []
        last_rows: tuple[int, ...] = ()
        enough = self._toolbox.reaches(argument.after)
        chain = self._toolbox.narrow(argument.before, argument.chain, enough)
        for link, before, found, after in self._toolbox.replay(argument.before, chain):
            rows = link.technique.rows
            said = link.technique.conclusion(before, found, voice)
            if rows and found == self._shown.only(found.known & self._grid.counted):
                sentences.append(f"we know from {_named(rows)} that {said}")
            else:
                reason = link.technique.reason(before, found, voice)
                if len(rows) == 1 and rows == last_rows:
                    reason = reason.replace(f"{voice.row(rows[0])} has", "it also has", 1)
                sentences.append(f"{reason}, so {said}")
                last_rows = rows
            self._denied |= found.no
            self._shown = Facts(self._shown.yes | after.yes, self._shown.no | after.no)
        return sentences

    def _refutation(self, argument: Argument) -> list[str]:
        voice, grid, before = self._voice, self._grid, argument.before
        supposed = argument.supposed or Facts()
        start = grid.add(before, supposed)
        sentences = [f"suppose {voice.statement(supposed, before)}"]
        if argument.cases:
            sentences += self._cases(start, argument)
        elif argument.chain:
            sentences.append(f"then {self._brief(start, argument.chain, has_conflict)[0]}")
        elif argument.rows:
            failing = "one of " * (len(argument.rows) > 1) + _named(argument.rows)
            sentences.append(f"then however the places are filled, {failing} fails")
        else:
            sentences.append("then the places cannot all be filled")
        return [*sentences, f"so {voice.statement(Facts(supposed.no, supposed.yes), before)}"]

    def _cases(self, start: Facts, argument: Argument) -> list[str]:
        enough = self._toolbox.refutes(argument.cases)
        shared, middle = self._brief(start, argument.chain, enough)
        sentences = [f"then {shared}"] if shared else []
        if argument.cases[1][0].yes:
            colors, places = zip(*(self._grid.parts(c.yes) for c, _ in argument.cases), strict=True)
            choice = f"place {places[0] + 1} is {self._voice.either(colors)}"
            sentences += [f"now {choice}"] * (choice not in shared)
        for case, chain in argument.cases:
            facts = self._grid.add(middle, case)
            told = self._brief(
                facts, self._toolbox.shorten(facts, chain, has_conflict), has_conflict
            )
            outcome = told[0] or f"that leaves {self._voice.conflict(facts)}"
            sentences.append(f"if {self._voice.statement(case, middle)}, then {outcome}")
        return sentences

    def _brief(self, facts: Facts, chain: Chain, enough: Enough) -> tuple[str, Facts]:
        """A chain told as its conclusions and their rows, with no reasons. It also returns the
        facts that the chain ends in."""
        voice, end = self._voice, facts
        clauses: list[str] = []
        narrow = self._toolbox.narrow(facts, chain, enough)
        for link, before, found, end in self._toolbox.replay(facts, narrow):
            rows = link.technique.rows
            fail = f"{_named(rows)} {'fail' if rows[1:] else 'fails'}" if rows else ""
            if found is FAILS:
                clause = ": ".join(filter(None, (fail, link.technique.failure(before, voice))))
            elif end.conflict:
                said = voice.statement(found, before, rows)
                clause = f"{said}, which leaves {voice.conflict(end)}"
                clause = (
                    f"{fail}: {'they mean' if rows[1:] else 'it means'} that " * bool(rows) + clause
                )
            else:
                clause = link.technique.conclusion(before, found, voice)
                cited = f" ({_named(rows)})" if rows else ""
                if cited and clauses and clauses[-1].endswith(cited):
                    clause = f"{clauses.pop().removesuffix(cited)}, and {clause}"
                clause += cited
            clauses.append(clause)
        if end.conflict and clauses[1:]:
            clauses[-1] = f"and {clauses[-1]}"
        return ("; " if clauses[2:] or "," in "".join(clauses[:1]) else ", ").join(clauses), end

    def _left_alone(self, argument: Argument, said: str) -> Iterator[str]:
        """The places that the step leaves with one color, if it has not named them."""
        grid = self._grid
        for place in grid.open_places(argument.before):
            name, *others = (self._voice.names[c] for c in grid.options(argument.after, place))
            if not others and not re.search(
                rf"place {place + 1} is {re.escape(name)}(?!\w| or)", said
            ):
                yield f"{name} for place {place + 1}"

    def _left_out(self, argument: Argument, said: str, later: str) -> Iterator[str]:
        """The colors that the step rules out without saying so, if a later step relies on that."""
        grid = self._grid
        out = [
            color
            for color, mask in enumerate(grid.by_color)
            if mask & ~argument.before.no and not mask & ~argument.after.no
            if grid.game.symbols[color] in later and not self._denied & grid.up_to(color, 1)
        ]
        if out and not re.search(r"\bout\b|the code has only", said):
            yield f"no place for {self._voice.either(out)}"


def _capital(sentence: str) -> str:
    """Give the sentence a capital, unless it starts with a code or a symbol."""
    first = sentence.split()[0]
    return sentence[0].upper() + sentence[1:] if first.isalpha() and first[1:] else sentence
