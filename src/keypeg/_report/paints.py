"""Paints for the terminal and the page. A hue is a color's English name, and a paint its RGB."""

from __future__ import annotations

from keypeg._notation.colors import hue_of

Paint = tuple[int, int, int]

# Chosen so that pegs side by side are easy to tell apart, which the CSS colors are not.
_TABLE = """
    red cc2a2a  green 46b85c  blue 2563d6  yellow f7dc3c  orange f7902a  purple 8a3fc4
    white f7f7f4  black 1b1b1e  pink f8a5c8  brown 7a4a22  cyan 4fd8e4  magenta c2188f
    violet c9a2f2  teal 0f7878  silver cdd1d6  lime b6e84a  gray 949494  gold cfa42e
    navy 1b2a6b  maroon 701c2c  amber ffb300  aqua 3ee8e0  azure 3aa0f5  beige e8dab8
    bronze b07a36  burgundy 7d1535  charcoal 3c4248  chartreuse 9be01e  clear e4f1f5
    copper c4703c  coral fa8068  cream fbf0cf  crimson c4153c  emerald 1fae76  fuchsia e83cd0
    indigo 42269a  ivory fbf9e8  khaki c5b57e  lavender cbbcf0  lemon fbf35c  lilac cda4d8
    mauve b784a7  mint a6ecc6  mustard d9ad1c  ochre cc8422  olive 6b7020  peach fcc6a0
    plum 7c3a70  rose f27c9c  ruby ab1240  salmon f8907c  sapphire 1646a8  scarlet dc2410
    tan d2ae80  turquoise 38d2c0
""".split()
_PAINTS = dict(zip(_TABLE[::2], map(bytes.fromhex, _TABLE[1::2]), strict=True))
# A shade mixes a paint with white (255) or black (0). The second number is the share mixed in.
_SHADES = {"light": (255, 0.5), "pale": (255, 0.7), "sky": (255, 0.4), "dark": (0, 0.45)}
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)

PAINTED = (*_PAINTS, "light blue", "dark blue", "light green", "dark green")


def paint_of(hue: str) -> Paint | None:
    """
    >>> paint_of("teal"), paint_of("light blue"), paint_of("cat")
    ((15, 120, 120), (146, 177, 234), None)
    """
    shade, _, base = hue.rpartition(" ")
    if base not in _PAINTS:
        return None
    gray, share = _SHADES.get(shade, (0, 0))
    red, green, blue = (round(level + (gray - level) * share) for level in _PAINTS[base])
    return red, green, blue


def hue_named(name: str) -> str:
    """The hue to paint a name in, or "". In a name like "navy blue", the first color counts.

    >>> [hue_named(name) for name in ("Navy Blue", "lime-green", "forest green", "rot", "cat", "b")]
    ['navy', 'lime', 'green', 'red', '', '']
    """
    words = [name, *name.replace("-", " ").split()]
    hues = (hue_of(word) for word in words if len(word) > 1)
    return next((hue for hue in hues if hue and paint_of(hue)), "")


def ink_for(paint: Paint) -> Paint:
    """Black or white, whichever has more contrast with the paint by WCAG's luminance."""
    red, green, blue = (((level / 255 + 0.055) / 1.055) ** 2.4 for level in paint)
    return _BLACK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else _WHITE
