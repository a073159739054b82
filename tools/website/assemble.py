"""Puts the site's files together. docs/web.md shows the layout."""

from __future__ import annotations

import gzip
import hashlib
import json
import re
import sys
from pathlib import Path

from website.toolchain import PYODIDE, PYTHON, ROOT, Toolchain

_HERE = Path(__file__).parent
_STATIC = ROOT / "src" / "keypeg" / "_web" / "static"
_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "style-src 'self'; img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)
_COLOR = "#9a6b43"  # The icon's.

Files = dict[str, bytes]  # By path.
Constants = dict[str, object]  # Of built.js.


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def _runtime(toolchain: Toolchain) -> tuple[Files, Constants]:
    """The large files, and what the page must know of them."""
    files: Files = {}

    def add(name: str, *sources: Path) -> dict[str, object]:
        content = b"\n;".join(source.read_bytes() for source in sources)
        # Some hosts would unpack a name that ends in .gz, and some would not.
        url = f"runtime/{name}-{_digest(content)}.bin"
        files[url] = gzip.compress(content, mtime=0)
        return {"url": url, "bytes": len(files[url])}

    pyodide, folder = toolchain.pyodide, toolchain.folder
    scripts = pyodide / "pyodide.asm.js", pyodide / "pyodide.js", _HERE / "workers" / "python.js"
    return files, {
        "downloads": {
            "wasm": add("python", pyodide / "pyodide.asm.wasm"),
            "script": add("worker", *scripts),
            "packs": [add(name, folder / f"{name}.pack") for name in ("stdlib", "keypeg")],
        },
        "pyodideInfo": json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"],
    }


def _openings(toolchain: Toolchain) -> tuple[Files, Constants]:
    """The first game's comes with the page, and each of the others has a file."""
    (first, answers), *others = json.loads(
        (toolchain.folder / "openings.json").read_bytes()
    ).items()
    files, index = {}, {}
    for number, (game, opening) in enumerate(others, 1):
        name = f"opening-{number}.bin"
        files[name] = gzip.compress(json.dumps(opening).encode(), mtime=0)
        index[game] = {"name": name, "requests": [each[:2] for each in opening]}
    return files, {"firstOpening": {first: answers}, "openingFiles": index}


def _page() -> Files:
    """The server's page, and the site's own files."""
    served, own = (
        {file.name: file.read_bytes() for file in sorted(folder.iterdir()) if file.suffix != ".ts"}
        for folder in (_STATIC, _HERE / "page")
    )
    if both := served.keys() & own.keys() - {"transport.js"}:
        sys.exit(f"the page and the site each have a file named {min(both)}; rename one")
    return served | own


def _index(page: Files, folder: str) -> str:
    """The server's page, with its files in `folder`, and with what makes it an app."""
    html = re.sub(
        r'(href|src)="([^"]+)"',
        lambda link: f'{link[1]}="{folder}/{link[2]}"' if link[2] in page else link[0],
        page["index.html"].decode(),
    )
    first = [f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">']
    last = [
        f'<meta name="theme-color" content="{_COLOR}">',
        '<link rel="manifest" href="manifest.json">',
        f'<link rel="apple-touch-icon" href="{folder}/icon-192.png">',
        f'<link rel="stylesheet" href="{folder}/site.css">',
        # Otherwise each level of imports costs a round trip.
        *(f'<link rel="modulepreload" href="{folder}/{js}">' for js in page if js.endswith(".js")),
    ]
    html = html.replace("<title>", "\n    ".join([*first, "<title>"]), 1)
    return html.replace("  </head>", "".join(f"    {tag}\n" for tag in last) + "  </head>", 1)


def _manifest(folder: str) -> str:
    icons = [
        {"src": f"{folder}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    manifest = {
        "name": "keypeg",
        "description": "A Mastermind solver and coach",
        "start_url": "./",
        "display": "standalone",
        "theme_color": _COLOR,
        "background_color": "#f6f2ea",
        "icons": icons,
    }
    return json.dumps(manifest, indent=2)


def _licenses(toolchain: Toolchain) -> str:
    lib = toolchain.programs / "lib"
    texts = {
        "keypeg": ROOT / "LICENSE",
        "In the core": ROOT / "LICENSE-third-party",
        "The five-letter words": ROOT / "src" / "keypeg" / "_model" / "lists" / "LICENSE-scowl",
        "Python": lib / f"python{PYTHON}" / "LICENSE.txt",
        "Emscripten": next(lib.glob("emscripten-*/LICENSE")),
    }
    for package in sorted(toolchain.libraries.glob("*.dist-info")):
        for file in sorted(package.glob("licenses/*")):
            texts[f"{package.stem}, {file.name}"] = file
    return "\n\n".join(
        [
            f"This site holds {PYODIDE}, under the Mozilla Public License 2.0. Its source is at\n"
            "https://github.com/pyodide/pyodide, and that of each Python library is on PyPI.",
            *(
                f"== {name} ==\n\n{file.read_text(encoding='utf-8')}"
                for name, file in texts.items()
            ),
        ]
    )


def assemble(toolchain: Toolchain) -> Files:
    """In the order to write them in: a file comes after those that it names."""
    (files, of_runtime), (openings, of_openings) = _runtime(toolchain), _openings(toolchain)
    constants = (of_runtime | of_openings).items()
    built = "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in constants)
    page = _page() | openings | {"built.js": built.encode()}
    service = (_HERE / "workers" / "service.js").read_text(encoding="utf-8")
    version = _digest(*page.values(), service.encode(), Path(__file__).read_bytes())
    folder = f"page/{version}"
    files |= {f"{folder}/{name}": page[name] for name in page if name != "index.html"}
    site = {"version": version, "files": list(files)}
    texts = {
        "licenses.txt": _licenses(toolchain),
        "manifest.json": _manifest(folder),
        "index.html": _index(page, folder),
        "service.js": f"const SITE = {json.dumps(site, indent=2)};\n\n{service}",
    }
    return files | {name: text.encode() for name, text in texts.items()}
