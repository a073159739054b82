"""Distributions as SVG: a stacked bar for each, with a segment for each number of guesses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from keypeg._io.svg import SOFT, element, picture, text_width

# In pixels.
_MARGIN, _WIDTH, _BAR, _ROW, _LINE = 20, 880, 22, 50, 24
_KEY = 14  # The side of a square in the legend.
_KEY_STEP = 55  # The room for such a square and its number.


def stacked_bars(title: str, bars: Sequence[tuple[str, Sequence[int]]]) -> str:
    """Each bar has a label, and the secrets that are won in 1, 2, ... guesses."""
    longest = max(len(won) for _, won in bars)
    # The hue turns from yellow to violet and the shade alternates, so that neighbors differ.
    colors = [
        f"hsl({50 + 240 * step // longest}, 60%, {68 if step % 2 else 84}%)"
        for step in range(longest)
    ]
    elements, y = [element("text", title, x=_MARGIN, y=28, font_weight="bold")], 8
    for label, won in bars:
        y += _ROW
        elements += [element("text", label, x=_MARGIN, y=y), *_segments(won, colors, y + 6)]
    y += _ROW
    for percent in range(0, 101, 20):
        x = _MARGIN + _WIDTH * percent // 100
        elements.append(element("text", f"{percent}%", x=x, y=y, text_anchor="middle", fill=SOFT))
    y += _LINE
    elements.append(
        element("text", "Share of the secrets, by the number of guesses", x=_MARGIN, y=y)
    )
    for step, color in enumerate(colors):
        column = step % (_WIDTH // _KEY_STEP)
        x, y = _MARGIN + column * _KEY_STEP, y if column else y + _LINE
        elements.append(element("rect", x=x, y=y - 12, width=_KEY, height=_KEY, fill=color))
        elements.append(element("text", str(step + 1), x=x + _KEY + 4, y=y))
    width = max(_WIDTH, text_width(title), *(text_width(label) for label, _ in bars))
    return picture(title, width + 2 * _MARGIN, y + _MARGIN, elements)


def _segments(won: Sequence[int], colors: Sequence[str], y: int) -> Iterator[str]:
    """A segment shows its number of secrets if it is wide enough."""
    x, whole = float(_MARGIN), sum(won)
    for count, color in zip(won, colors, strict=False):
        if count:
            width = _WIDTH * count / whole
            yield element("rect", x=f"{x:.1f}", y=y, width=f"{width:.1f}", height=_BAR, fill=color)
            if width > text_width(str(count)):
                middle = f"{x + width / 2:.1f}"
                yield element("text", str(count), x=middle, y=y + 16, text_anchor="middle")
            x += width
