"""The `csv` format, in which each line holds a secret and then the guesses that find it."""

from collections import Counter
from collections.abc import Iterator

from keypeg._errors import IllegalError, MalformedError, StrategyError, amend
from keypeg._errors.messages import Remedy
from keypeg._formats.csv_lines import Line, read_lines
from keypeg._formats.infer import in_symbols_used, shipped_game, smallest_game
from keypeg._model.game import Game
from keypeg._model.game_rows import fits
from keypeg._model.rows import Row
from keypeg._model.tree import MAX_DEPTH, Node, Tree, secrets_after
from keypeg._model.verify import games, history

# Among more codes than this, a symbol that only one of them has is taken for a typing mistake.
_MANY_CODES = 50


def write(tree: Tree) -> Iterator[str]:
    # A cell that starts with one of these could pass for a formula, a comment or another format.
    risky = any(symbol in "+-@#{[" for symbol in tree.game.symbols)
    for guesses in games(tree):
        cells = [guesses[-1], *guesses]
        yield ",".join([f"'{cell}" for cell in cells] if risky else cells) + "\n"


def game_of(text: str) -> Game:
    lines = read_lines(text, None)
    codes = {code for line in lines for code in line.codes}
    # The longer length wins a tie, since a spreadsheet shortens codes that start with 0.
    pegs = Counter(sorted(map(len, codes), reverse=True)).most_common(1)[0][0]
    whole = {code for code in codes if len(code) == pegs}
    secrets = [line.codes[0] for line in lines]
    return shipped_game(pegs, secrets) or smallest_game(pegs, _usual(whole), secrets)


def parse(text: str, game: Game, rows: tuple[Row, ...]) -> Tree:
    lines = read_lines(text, game)
    if not rows:
        game = in_symbols_used(game, {symbol for line in lines for symbol in "".join(line.codes)})
    _check_codes(lines, game)
    unfinished = [line for line in lines if line.codes[0] not in line.codes[1:]]
    if unfinished == lines[-1:] and not text.endswith("\n"):
        raise MalformedError(
            "it stops in mid-game; the file looks truncated", line=lines[-1].number
        )
    root = _merge(lines, game, rows)
    _check_all_played(lines, game, rows)
    return Tree(game, root, rows)


def _usual(codes: set[str]) -> set[str]:
    """The codes to infer the game from, without those that look like typing mistakes."""
    counts = Counter(symbol for code in codes for symbol in set(code))
    usual = {code for code in codes if all(counts[symbol] > 1 for symbol in code)}
    return usual if len(codes) > _MANY_CODES and usual else codes


def _check_codes(lines: list[Line], game: Game) -> None:
    """Put every code in the game's form, restoring leading zeros that a spreadsheet dropped."""
    zeros_lost = game.symbols.isdigit() and "0" in game.symbols
    zeros_lost = zeros_lost and not any(
        code[0] == "0" and code != "0" for line in lines for code in line.codes
    )
    known: dict[str, str] = {}
    for number, codes in lines:
        if len(codes) - 1 > MAX_DEPTH:
            raise MalformedError(f"it has over {MAX_DEPTH} guesses", line=number)
        try:
            for i, code in enumerate(codes):
                if code not in known:
                    known[code] = game.parse_code(code.zfill(game.pegs) if zeros_lost else code)
                codes[i] = known[code]
        except IllegalError as error:
            raise MalformedError(error.reason, line=number) from None


def _check_all_played(lines: list[Line], game: Game, rows: tuple[Row, ...]) -> None:
    played = {line.codes[0] for line in lines}
    missing = (each for each in enumerate(secrets_after(game, rows)) if each[1] not in played)
    place, secret = next(missing, (0, ""))
    if not secret:
        return
    if place == len(played) and next(missing, None):
        raise MalformedError(
            f"the games stop at line {lines[-1].number}, before the secret {secret}; the file "
            "looks truncated"
        )
    reason, remedy = f"the file has no game for the secret {secret}", None
    if not rows and 2 * len(played) < game.size:
        reason += f", and has only {len(played):,} in all; if they start in mid-game, give the rows"
        if not game.words and game.symbols.isalpha():
            remedy = Remedy("if they are words, give {}", words=None)
    raise amend(StrategyError(reason, secret), remedy=remedy)


def _merge(lines: list[Line], game: Game, rows: tuple[Row, ...]) -> Node:
    """Join the games into one tree. After the same replies, they must all make the same guess."""
    _check_game(lines[0], game, rows)
    root = Node(lines[0].codes[1])
    authors = {id(root): lines[0]}  # The line that first reached each node.
    for line in lines:
        secret, *guesses = line.codes
        _check_game(line, game, rows)
        node = root
        for turn, guess in enumerate(guesses):
            if turn:
                reply = game.rule.score(node.guess, secret)
                if reply not in node.branches:
                    node.branches[reply] = Node(guess)
                    authors[id(node.branches[reply])] = line
                node = node.branches[reply]
            if node.guess != guess:
                other = authors[id(node)]
                raise StrategyError(
                    f"the games are not one strategy: they differ at guess {turn + 1}, "
                    f"{history(game, secret, guesses[:turn])}, where line {other.number} (secret "
                    f"{other.codes[0]}) plays {node.guess} but line {line.number} (secret "
                    f"{secret}) plays {guess}",
                    secret,
                )
    return root


def _check_game(line: Line, game: Game, rows: tuple[Row, ...]) -> None:
    secret, *guesses = line.codes
    if not fits(game, rows, secret):
        fault = f"is not a possible secret of {game}{' after these rows' if rows else ''}"
    elif secret not in guesses:
        fault = "is never guessed; a game ends with the secret itself"
    elif guesses.index(secret) < len(guesses) - 1:
        fault = "is guessed, but the game goes on"
    else:
        return
    raise StrategyError(f"the secret {secret} {fault}", secret, line=line.number)
