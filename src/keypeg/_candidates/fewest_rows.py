"""Where the rows leave one code or none, find the fewest of them that leave the same.

A set of rows is called *enough* if it leaves no code that all the rows together rule out.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keypeg._candidates.candidates import Candidates
from keypeg._candidates.codec import codec_for
from keypeg._deadline import Deadline
from keypeg._model.game_rows import agrees

_TRIAL_SHARE = 0.5  # One set of rows gets only a share of the time left, so that others get a turn.


class FewestRows(NamedTuple):
    numbers: tuple[int, ...]  # These rows, counted from 1, were shown to be enough.
    each_needed: bool  # Whether it was shown that none of them can be dropped.
    proven: bool  # Whether it was shown that no smaller set is enough.


def fewest_rows(candidates: Candidates, enough: Iterable[int], deadline: Deadline) -> FewestRows:
    """The search starts from `enough`, the indexes of some rows that are known to be enough."""
    search = _Search(candidates, deadline)
    first_of = {row: index for index, row in reversed(list(enumerate(candidates.rows)))}
    kept = sorted({first_of[candidates.rows[index]] for index in enough})
    each_needed = search.drop_spare(kept)
    fewest = search.smallest(kept, sorted(first_of.values()))
    proven = fewest is not None
    return FewestRows(tuple(index + 1 for index in fewest or kept), each_needed or proven, proven)


class _Search:
    def __init__(self, candidates: Candidates, deadline: Deadline) -> None:
        self._candidates = candidates
        self._deadline = deadline
        # Each entry belongs to a code that some set of rows failed to rule out, and has a bit for
        # each row that does rule it out. A set with none of those rows fails without a search.
        self._ruled_out_by: list[int] = []

    def drop_spare(self, kept: list[int]) -> bool:
        """Remove from `kept` each row that is not needed, starting from the last.

        After each success it tries twice as many rows at once. It returns whether every row that
        stays was shown to be needed.
        """
        end, length, each_needed = len(kept), 1, True
        while end > 0 and not self._deadline.due():
            start = max(0, end - length)
            if enough := self._is_enough(kept[:start] + kept[end:]):
                del kept[start:end]
                end, length = start, 2 * length
            elif length > 1:
                length //= 2
            else:
                end, each_needed = end - 1, each_needed and enough is not None
        return each_needed and end == 0

    def smallest(self, kept: Sequence[int], every: Sequence[int]) -> Sequence[int] | None:
        """Try every set smaller than `kept`, the smallest first. Return the first that is enough,
        or else `kept`. If time runs out before that is settled, return `None`."""
        for size in range(1, len(kept)):
            for indexes in itertools.combinations(every, size):
                enough = None if self._deadline.due() else self._is_enough(indexes)
                if enough is not False:
                    return indexes if enough else None
        return kept

    def _is_enough(self, indexes: Sequence[int]) -> bool | None:
        """Whether these rows are enough, or `None` if the search ran out of time."""
        chosen = sum(1 << index for index in indexes)
        if not all(chosen & rows for rows in self._ruled_out_by):
            return False
        whole, codec = self._candidates, codec_for(self._candidates.game)
        fewer = Candidates(whole.game, (whole.rows[index] for index in indexes))
        if whole.from_cp_sat:
            found = fewer.find_with_cp_sat(self._deadline, _TRIAL_SHARE)
        else:
            found = fewer.find_first(whole.held + 1, self._deadline.stage(_TRIAL_SHARE))
        # At most one code fits every row, so if any other was found, it is among the first two.
        others = set(codec.each(found.codes[: 2 * codec.pegs])) - {whole.codes}
        for code in map(codec.decode, others):
            against = (not agrees(whole.game, row, code) for row in whole.rows)
            self._ruled_out_by.append(sum(bit << index for index, bit in enumerate(against)))
        return False if others else True if found.complete else None
