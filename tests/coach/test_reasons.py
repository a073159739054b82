"""Every sentence of a reason is read back, and its claim is checked by brute force.

A sentence that no pattern here matches fails, and so does a pattern that no sentence matches.
"""

import functools
import random
import re
from dataclasses import dataclass
from fractions import Fraction

import naive
import pytest

import keypeg
from keypeg import Game, Limit, Position, Reading
from keypeg._coach.review import beside_hint
from keypeg._coach.review.alike import are_alike

AMPLE = Limit(seconds=60, jobs=1)
WORDS = "BAT CAT HAT MAT RAT BAD CAB HAM MAR TAB ARM ART ACT BAA TAR".split()
GAMES = [
    Game(3, 3),
    Game(2, 6),
    Game(3, 4, repeats=False),
    Game(2, 4, symbols="0123", leading_zero=False),
    Game(3, 3, black_only=True),
    Game(2, 4, total_only=True),
    Game(3, 3, per_slot=True),
    Game.from_words(WORDS, per_slot=True),
]
RARE = [  # Games with reasons that a few random ones may lack.
    ("312=1bxw 322=1b1w 113=1b1w 321=0b3w", GAMES[0]),
    ("441=1bxw 144=0b2w 441=1b1w _24=0b2w", GAMES[2]),
    ("01=0b1w", GAMES[3]),
]
NUMBERS = {"one": 1, "two": 2, "second": 2, "third": 3}
CODE, NOUN, ROWS = r"(\w+)", "(?:code|word)", r"(rows? [\d, and]+|the rules)"
REPLIES = r"has (\d+) possible replies and leaves at most (\d+)"
BECAUSE = "because hints may also use guesses that cannot win, now or later"

solver_of = functools.cache(naive.Solver)


@dataclass
class Turn:
    """A guess after some rows, and the truth about it."""

    game: Game
    rows: tuple
    guess: str
    free: int | None  # As `naive.Solver` takes it: 0 for the consistent baseline.

    def fitting(self, rows):
        return tuple(naive.candidates(self.game, rows))

    def named(self, text):
        return [self.rows[int(number) - 1] for number in re.findall(r"\d+", text)]

    @functools.cached_property
    def secrets(self):
        return self.fitting(self.rows)

    def sizes(self, guess):
        return [*map(len, naive.parts(guess, self.secrets, naive.scorer(self.game)).values())]

    def shape(self, guess):
        return len(self.sizes(guess)), max(self.sizes(guess))

    def total(self, guess, free):
        solver = solver_of(self.game)
        return solver.total_of(self.secrets, solver.split(self.secrets, guess), None, free)

    def least(self, free):
        return solver_of(self.game).total(self.secrets, None, free)

    def is_best(self, guess):
        return self.total(guess, self.free) == self.least(self.free)

    @property
    def delta(self):
        lost = self.total(self.guess, self.free) - self.least(self.free)
        return Fraction(-lost, len(self.secrets))

    def is_hint(self, guess):
        played = keypeg.hint(Position(self.game, self.rows), limit=AMPLE).guess
        return guess == played and self.total(guess, None) == self.least(None)


def has_shape(turn, guess, text):
    if match := re.fullmatch(rf"tells (?:both|all (\d+)) {NOUN}s apart", text):
        return turn.shape(guess) == (int(match[1] or 2), 1)
    match = re.fullmatch(rf"{REPLIES} of the (\d+) {NOUN}s", text)
    return [*map(int, match.groups())] == [*turn.shape(guess), len(turn.secrets)]


def ruled_out(turn, things, rows):
    """The guess has each of these things, and no code that fits the named rows has any."""
    codes = turn.fitting(turn.named(rows))
    placed = re.findall(r"the (\w) in places? (\d(?:(?:, | and )\d)*)", things)
    pegs = [(color, int(p) - 1) for color, places in placed for p in re.findall(r"\d", places)]
    counted = [] if placed else [each.rpartition(" ") for each in re.split(", | and ", things)]
    copies = [(color, NUMBERS[nth[2:]] if nth else 1) for nth, _, color in counted]

    def has(code):
        return [code[p] == c for c, p in pegs] + [code.count(c) >= n for c, n in copies]

    return bool(pegs or copies) and all(has(turn.guess)) and not any(any(has(c)) for c in codes)


def has_one_reply(turn, rows, part=lambda reply: reply):
    score = naive.scorer(turn.game)
    return len({part(score(turn.guess, code)) for code in turn.fitting(rows)}) == 1


def reorders(turn, row):
    [(earlier, _)] = rows = turn.named(row)
    is_anagram = earlier != turn.guess and sorted(earlier) == sorted(turn.guess)
    return is_anagram and has_one_reply(turn, rows, sum)


def ruled_out_by(turn, rows):
    score = naive.scorer(turn.game)
    return turn.named(rows) == [r for r in turn.rows if not naive.fits(turn.guess, [r], score)]


# Each pattern is a clause. Its check gets the turn and the pattern's groups.
SHAPE = r"((?:tells (?:both|all \d+)|has \d+ possible) [\w ]+)"
CLAIMS = {
    rf"It was the only {NOUN} left": lambda t: t.secrets == (t.guess,),
    rf"Only {CODE} was left, so there was nothing more to learn": (
        lambda t, code: t.secrets == (code,) != (t.guess,)
    ),
    rf"Every {NOUN} left would give it the same reply": lambda t: has_one_reply(t, t.rows),
    r"It repeats (row \d+), so its reply was known": (
        lambda t, row: t.named(row)[0][0] == t.guess and has_one_reply(t, t.named(row))
    ),
    r"It reorders (row \d+), so it was known how many \w+ are right": reorders,
    rf"It asks again about ([^.]*place[^.]*), which {ROWS} had ruled out": ruled_out,
    rf"It asks again about ([^.]*), which {ROWS} had ruled out": ruled_out,
    rf"It tells nothing; {CODE} {SHAPE}": (
        lambda t, best, shape: (
            has_one_reply(t, t.rows) and t.is_best(best) and has_shape(t, best, shape)
        )
    ),
    r"It tries only (\w+) (?:digit|color)s?": (
        lambda t, number: len(set(t.guess) - {"_"}) == NUMBERS[number]
    ),
    rf"It could not win: {ROWS} had ruled it out": ruled_out_by,
    r"It could not win: it has a blank": lambda t: "_" in t.guess,
    r"It could not win: it is not one of the words": lambda t: t.guess not in t.game.words,
    r"It could not win: it starts with 0, which the game does not allow": (
        lambda t: t.guess[0] == "0" and not t.game.leading_zero
    ),
    r"It could not win: it repeats a color, which the game does not allow": (
        lambda t: len(set(t.guess)) < t.game.pegs and not t.game.repeats
    ),
    r"It could not win, but it was a good way to learn more: ": (
        lambda t: t.guess not in t.secrets and t.delta >= Fraction(-1, 200)
    ),
    r"It could not win, but it was a fair way to learn more: ": (
        lambda t: t.guess not in t.secrets and Fraction(-1, 10) <= t.delta < 0
    ),
    r"It was one of the best guesses: ": lambda t: t.guess in t.secrets and t.is_best(t.guess),
    rf"[Ii]t {SHAPE}": lambda t, shape: has_shape(t, t.guess, shape),
    rf"; {CODE} does too, and could win": (
        lambda t, best: t.shape(best) == t.shape(t.guess) and best in t.secrets and t.is_best(best)
    ),
    rf"; {CODE}(?=, the best guess that could win,)": (
        lambda t, best: t.free == 0 and best in t.secrets and t.is_best(best) and t.delta > 0
    ),
    rf"; {CODE}(?=, the best guess that the game allows,)": (
        lambda t, best: t.free is None and t.is_best(best) and t.delta > 0
    ),
    rf"; {CODE}(?:, the best [\w ]+,)? tells them all apart": (
        lambda t, best: t.is_best(best) and t.shape(best)[1] == 1
    ),
    rf"; {CODE}(?:, the best [\w ]+,)? {REPLIES}(?![\d ])": (
        lambda t, best, *shape: t.is_best(best) and t.shape(best) == (*map(int, shape),)
    ),
    r", yet wins sooner on average": lambda t: t.delta < 0,
    rf"A hint would play {CODE} rather than {CODE}, {BECAUSE}": (
        lambda t, played, best: (
            t.is_hint(played) and t.is_best(best) and t.total(played, None) < t.total(best, None)
        )
    ),
    rf"A hint would play {CODE}, which is as good as {CODE} if any guess may follow": (
        lambda t, played, best: (
            t.is_hint(played) and t.is_best(best) and t.total(played, None) == t.total(best, None)
        )
    ),
    rf"A hint would play {CODE} and need ([\d.]+) fewer guesses on average, {BECAUSE}": (
        lambda t, played, saved: (
            t.is_hint(played) and saved == f"{(t.least(0) - t.least(None)) / len(t.secrets):.2g}"
        )
    ),
}


def check(turn, reason):
    """The patterns that the reason matches. Together they must cover all of its words."""
    unread, matched = [*reason], set()
    for pattern, holds in CLAIMS.items():
        for match in re.finditer(pattern, reason):
            assert holds(turn, *match.groups()), (match[0], turn)
            unread[match.start() : match.end()] = " " * len(match[0])
            matched.add(pattern)
    assert not "".join(unread).strip(". "), (reason, turn)
    return matched


def random_game(game, rng):
    """It has candidates, probes, illegal guesses, repeats, anagrams and replies without whites."""
    codes, position = [*game.codes()], Position(game)
    secret = rng.choice(codes)
    while not position.won and len(position.rows) < 4:
        earlier = rng.choice([row.guess for row in position.rows] or codes)
        wild = "".join(rng.choices(game.symbols + "_" * (not game.words), k=game.pegs))
        reordered = "".join(rng.sample(earlier, game.pegs))
        guess = rng.choice([rng.choice(position.candidates), rng.choice(codes), wild, reordered])
        reply = game.score(guess, secret)
        if not (game.per_slot or game.total_only) and rng.random() < 0.15:
            reply = reply.black, None
        position = position.after(guess, reply)
    return position


def claims_checked(position, baseline):
    graded, matched = keypeg.review(position, baseline=baseline, limit=AMPLE), set()
    for index, note in enumerate(keypeg.annotate(graded, limit=AMPLE)):
        rows, guess = position.rows[:index], position.rows[index].guess
        turn = Turn(position.game, rows, guess, 0 if baseline == "consistent" else None)
        matched |= check(turn, note.reason)
        named = re.search(rf"A hint would play {CODE} (rather|and)", note.reason)
        assert note.hint_guess == (named and named[1])
    return matched


def test_every_kind_of_reason_is_true(monkeypatch):
    matched = set()
    for game in GAMES:
        rng = random.Random(str(game))
        for baseline in ["consistent", "free"] * 10:
            matched |= claims_checked(random_game(game, rng), baseline)
    for rows, game in RARE:
        for baseline in "consistent", "free":
            matched |= claims_checked(Position.parse(rows, game), baseline)
    # Where there is no time to weigh the best guess by the hint's baseline, less is said.
    monkeypatch.setattr(beside_hint, "_ties", lambda *_: None)
    for baseline in ["consistent"] * 10:
        matched |= claims_checked(random_game(GAMES[1], rng), baseline)
    assert set(CLAIMS) - matched == set()


@pytest.mark.parametrize("opening", ["2234", "1123", "6465", "3216"])
def test_a_best_opening_is_not_set_against_the_same_guess_in_other_colors(opening):
    graded = keypeg.review(Position.parse(f"{opening}=1b0w"), limit=AMPLE)
    [note] = keypeg.annotate(graded, limit=AMPLE)
    assert note.hint_guess is None
    assert "hint" not in note.reason.lower()


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_guesses_that_are_called_alike_total_the_same(game):
    rng, pairs = random.Random(str(game)), 0
    for rows in [random_game(game, rng).rows[:length] for length in (0, 1, 1, 1, 2, 2)]:
        turn, position = Turn(game, rows, "", None), Position(game, rows)
        for guess in game.codes():
            alike = [other for other in game.codes() if are_alike(position, guess, other)]
            worth = {(other in turn.secrets, turn.total(other, None)) for other in alike}
            assert len(worth) == 1
            pairs += len(alike) - 1
    assert bool(pairs) != bool(game.words)


def test_a_sample_is_not_taken_for_all_the_codes():
    game, secret = Game(8, 12), "ALBKCJDI"
    guesses = "AABBCCDD", "AABBCCDD"
    position = Position(game, [(guess, game.score(guess, secret)) for guess in guesses])
    first, again = keypeg.annotate(keypeg.review(position, limit=Limit(10)), limit=AMPLE)
    assert re.search(r"has \d+ or more possible replies and leaves at most about", first.reason)
    assert "It seems to tell nothing" in again.reason


def test_a_board_with_tries_says_nothing_of_a_hint_that_plays_for_the_total():
    graded = keypeg.review(Position.parse("1111=2b0w 1223=0b1w"), limit=AMPLE)
    for tries, is_said in (None, True), (3, False):
        reading = Reading(graded.position.game, tries=tries)
        note = keypeg.annotate(graded, reading=reading, limit=AMPLE)[-1]
        assert ("A hint would play" in note.reason) == is_said


HINT = re.compile(
    rf"It (?P<can>could|cannot) be the secret, (?:and|but) its reply (?:tells the (?P<all>\d+) "
    rf"{NOUN}s apart|will leave at most (?P<most>\d+) of the (?P<of>\d+) {NOUN}s)"
    r"(?:, which saves (?P<saved>[\d.]+) guess(?:es)? on average over "
    r"the best code that could win now)?\."
)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_reason_for_a_hint_is_true(game):
    rng = random.Random(str(game))
    for rows in [random_game(game, rng).rows[:length] for length in [0, *[1, 2] * 10]]:
        if (position := Position(game, rows)).won:
            continue
        advice = keypeg.hint(position, limit=AMPLE)
        turn, [reason] = Turn(game, rows, advice.guess, None), advice.reasons
        if re.fullmatch(rf"It is the only {NOUN} that fits every row\.", reason):
            assert turn.secrets == (advice.guess,)
            continue
        said = HINT.fullmatch(reason)
        assert (said["can"] == "could") == (advice.guess in turn.secrets)
        assert int(said["all"] or said["of"]) == len(turn.secrets)
        assert int(said["most"] or 1) == max(turn.sizes(advice.guess))
        saved = min(turn.total(code, None) for code in turn.secrets) - turn.least(None)
        assert said["saved"] == (f"{saved / len(turn.secrets):.2g}" if saved else None)


def test_a_strategys_wasted_guess_is_not_said_to_split_the_codes():
    def stubborn(position):
        return "1122" if len(position.rows) == 1 else position.candidates[0]

    advice = keypeg.hint(Position.parse("1122=0b3w"), strategy=stubborn)
    assert advice.reasons == (
        "It cannot be the secret, and its reply is the same for the 16 codes.",
    )


@pytest.mark.parametrize("game", [Game(2, 6), GAMES[-1]], ids=str)
def test_the_better_chance_of_a_probe_is_true(game):
    solver, claims = solver_of(game), 0
    for guess in solver.codes[:3]:
        for position in Position(game).split(guess).values():
            for left in (2, 3) * (not position.won):
                advice, secrets = (
                    keypeg.hint(position, tries=1 + left, limit=AMPLE),
                    position.candidates,
                )
                splits = (solver.split(secrets, code) for code in secrets)
                lost = min(solver.chance_of(secrets, split, left)[0] for split in splits)
                is_better = solver.chance(secrets, left)[0] < lost
                claim = f"a better chance than the {1 - lost / len(secrets):.1%} of the best code"
                assert (claim in advice.reasons[0]) == ("chance" in advice.reasons[0]) == is_better
                claims += is_better
    assert claims > 0
