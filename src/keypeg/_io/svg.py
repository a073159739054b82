"""The SVG elements that keypeg's pictures are made of. Printable text given to them stays text."""

import unicodedata
from collections.abc import Iterable
from html import escape

INK, SOFT = "#1f2933", "#5b6774"


def element(name: str, text: str = "", **attributes: object) -> str:
    """
    >>> element("text", "<b>", text_anchor="end")
    '<text text-anchor="end">&lt;b&gt;</text>'
    """
    pairs = (f' {key.replace("_", "-")}="{escape(str(each))}"' for key, each in attributes.items())
    return f"<{name}{''.join(pairs)}>{escape(text)}</{name}>"


def text_width(text: str) -> int:
    """In pixels, at the size and in the fixed-width font of `picture`."""
    return sum(16 if unicodedata.east_asian_width(char) in "WF" else 8 for char in text)


def picture(title: str, width: int, height: int, elements: Iterable[str]) -> str:
    """It has no style sheet, which would reach the rest of a page that it is put in."""
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" '
            f'height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" '
            f'font-size="13" fill="{INK}">',
            element("title", title),
            element("rect", width=width, height=height, fill="#fff"),
            *elements,
            "</svg>\n",
        ]
    )
