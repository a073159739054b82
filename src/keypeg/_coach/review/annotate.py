"""`annotate`: why each move of a review was good or bad."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from keypeg._candidates.position import reading_of
from keypeg._coach.hard_mode import breach
from keypeg._coach.review.answer import Annotation, Baseline, Move, Parts, Review
from keypeg._coach.review.beside_hint import beside_hint
from keypeg._deadline import Deadline
from keypeg._errors import InputError, expect, needs_pegs
from keypeg._model.game_rows import code_noun, fits, why_illegal
from keypeg._model.rows import BLANK, rows_named
from keypeg._notation import Reading
from keypeg._search.goal import Limit, limit_of

THOROUGH_SECONDS = 1.5  # For a whole game. Most of it goes to finding what a hint would play.
_SHARE_FOR_DEDUCING = 0.5  # Of the time, for finding what each guess asked that was already known.
_MOST_ROWS_NAMED = 4  # A longer list of rows is hard to read, so only their number is given.


def annotate(
    graded: Review, /, *, reading: Reading | None = None, limit: Limit | None = None
) -> tuple[Annotation, ...]:
    """Explain each move of a review again, with more time. The default is 1.5 seconds.

    If a `reading` of the same game is given, the explanations use its names for the colors.

    >>> from keypeg import Position, review
    >>> annotate(review(Position.parse("1122=0b0w 1134=0b1w")))[1].reason.split(". ")[0]
    'It asks again about 1, which row 1 had ruled out'
    """
    expect(graded, Review)
    game = graded.position.game
    if not game.rule.has_pegs:
        raise needs_pegs()
    reading = reading_of(graded.position) if reading is None else reading
    expect(reading, Reading)
    if reading.game != game:
        raise InputError(f"the reading is of {reading.game}, but the review is of {game}")
    limit = limit_of(limit, THOROUGH_SECONDS)
    deadline = Deadline(limit.seconds, limit.stop)
    return deadline.finish(annotations_of(graded, reading, limit, deadline))


def annotations_of(
    graded: Review, reading: Reading, limit: Limit, deadline: Deadline
) -> tuple[Annotation, ...]:
    """Explain each move. The threads and memory come from the limit, the time from the deadline."""
    game, rows = graded.position.game, graded.position.rows
    boards = [replace(reading, rows=rows[:index]) for index in range(len(graded.moves))]
    again = _asked_again(boards, graded.moves, deadline.stage(_SHARE_FOR_DEDUCING))
    notes = []
    for board, move, known in reversed([*zip(boards, graded.moves, again, strict=True)]):
        sentences, other = _reason(board, move, known, graded.baseline), None
        if broken := breach(game, board.rows, move.guess):
            sentences.insert(0, broken)
        if graded.baseline == "consistent":
            remark, other = beside_hint(board, move, limit, deadline)
            sentences += [remark] * bool(remark)
        notes.append(Annotation(reason=" ".join(sentences), hint_guess=other))
    return tuple(reversed(notes))


def _asked_again(boards: Sequence[Reading], moves: Sequence[Move], deadline: Deadline) -> list[str]:
    """For each move, say what it asked that the board before it had already shown, or give ""."""
    said = [_repeat(board, move) for board, move in zip(boards, moves, strict=True)]
    with deadline.run_here() as check:
        for index, (board, move) in enumerate(zip(boards, moves, strict=True)):
            if not said[index] and move.rows_against and move.label != "optimal":
                from keypeg._coach.review.asked import already_known  # It is slow to import.

                said[index] = already_known(board, move, check)
    return said


def _repeat(board: Reading, move: Move) -> str:
    for number, (guess, reply) in enumerate(board.rows, 1):
        if guess == move.guess and board.game.rule.is_complete(reply):
            return f"It repeats row {number}, so its reply was known."
    return ""


def _reason(board: Reading, move: Move, known: str, baseline: Baseline) -> list[str]:
    noun = code_noun(board.game)
    best = board.spell(move.best_guess)
    if move.remaining == 1:
        if move.consistent:
            return [f"It was the only {noun} left."]
        return [f"Only {best} was left, so there was nothing more to learn."]
    if len(move.parts) == 1 and not move.consistent:
        which, tells = ("left", "tells") if move.parts_exact else ("of a sample", "seems to tell")
        wasted = known or f"Every {noun} {which} would give it the same reply."
        return [wasted, f"It {tells} nothing; {best} {_shape(move.best_parts, move, noun)}."]
    is_best = move.label == "optimal"
    split = _split(board, move, baseline)
    if not move.consistent and move.label in ("optimal", "good"):
        praise = f"It could not win, but it was a {'good' if is_best else 'fair'} way to learn more"
        return [f"{praise}: {split or 'it seems to cost little'}."]
    if is_best:
        verdict = "It was one of the best guesses" if move.proven else "No better guess was found"
        if move.delta < 0:
            verdict = f"It {'was' if move.proven else 'seems'} nearly as good as {best}"
        return [f"{verdict}: {split}." if split else f"{verdict}."]
    split = f"{split[0].upper()}{split[1:]}." if split else f"{best} looks better."
    return [fault, split] if (fault := known or _fault(board, move)) else [split]


def _fault(board: Reading, move: Move) -> str:
    """Name another flaw in a guess that was worse than the best, or return ""."""
    game, against = board.game, move.rows_against
    tried, better = len(set(move.guess) - {BLANK}), len(set(move.best_guess))
    if tried < better - (not move.consistent) and not game.words and move.label != "good":
        from keypeg._coach.steps.voice import counted, noun_of

        return f"It tries only {counted(tried, noun_of(board).replace('peg', 'color'))}."
    is_likelier = move.consistent and game.weight(move.best_guess) > game.weight(move.guess)
    if is_likelier and fits(game, board.rows, move.best_guess):
        return f"{board.spell(move.best_guess)} was more likely to be the secret."
    if against:
        which = rows_named(against) if len(against) <= _MOST_ROWS_NAMED else f"{len(against)} rows"
        return f"It could not win: {which} had ruled it out."
    return "" if move.consistent else f"It could not win: it {why_illegal(game, move.guess)}."


def _split(board: Reading, move: Move, baseline: Baseline) -> str:
    """Say how well the guess and the best guess narrow the codes down, or "" if that is unknown."""
    if not move.parts:
        return ""
    said = f"it {_shape(move.parts, move, code_noun(board.game))}"
    if move.best_guess == move.guess or (move.consistent and move.label == "optimal"):
        return said
    best, largest = board.spell(move.best_guess), _largest(move.best_parts)
    if move.delta > 0:
        among = "that could win" if baseline == "consistent" else "that the game allows"
        best += f", the best guess{' found' * (not move.proven)} {among},"
    is_alike = (len(move.parts), _largest(move.parts)) == (len(move.best_parts), largest)
    best_could_win = fits(board.game, board.rows, move.best_guess)
    if is_alike and move.parts_exact and not move.consistent and best_could_win and move.delta <= 0:
        return f"{said}; {best} does too, and could win"
    if largest == 1 and move.parts_exact:
        return f"{said}; {best} tells them all apart"
    said += f"; {best} has {_replies(move.best_parts, move)}"
    said += f" and leaves at most {_figure(largest, move)}"
    if _largest(move.parts) <= largest and move.label != "optimal":
        said += f", yet {'wins' if move.proven else 'seems to win'} sooner on average"
    return said


def _replies(parts: Parts, move: Move) -> str:
    """A sample of the codes misses the rarest replies, so there may be more than it shows."""
    return f"{len(parts):,}{'' if move.parts_exact else ' or more'} possible replies"


def _figure(size: int, move: Move) -> str:
    return f"{size:,}" if move.parts_exact else f"about {round(size, 2 - len(str(size))):,}"


def _shape(parts: Parts, move: Move, noun: str) -> str:
    size = f"{move.remaining:,}" if move.remaining else f"{move.remaining_estimate:,} or so"
    if _largest(parts) == 1 and move.parts_exact:
        return f"tells {'both' if size == '2' else f'all {size}'} {noun}s apart"
    most = _figure(_largest(parts), move)
    return f"has {_replies(parts, move)} and leaves at most {most} of the {size} {noun}s"


def _largest(parts: Parts) -> int:
    return max(size for _, size in parts)
