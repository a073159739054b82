"""Builds keypeg's page as a static site, with its Python and its core in WebAssembly.

It needs micromamba, mamba or conda, and fetches the rest. docs/web.md has the details.
"""

from __future__ import annotations

import argparse
import shutil
import sys
from pathlib import Path

from website.assemble import Files, assemble
from website.toolchain import DEFAULT_FOLDER, Toolchain

_PARTS = Path(__file__).resolve().with_name("website")


def is_site(folder: Path) -> bool:
    return (folder / "service.js").exists() and any(folder.glob("runtime/keypeg-*.bin"))


def write(files: Files, folder: Path) -> None:
    """Files of an earlier build are replaced. Any others, such as a host's settings, stay."""
    for old in "page", "runtime":
        shutil.rmtree(folder / old, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="new, empty, or an earlier build")
    parser.add_argument(
        "--toolchain",
        type=Path,
        default=DEFAULT_FOLDER,
        metavar="FOLDER",
        help="where the compiler is kept (default: build/wasm)",
    )
    options = parser.parse_args()
    folder, toolchain = options.folder, Toolchain(options.toolchain)
    if folder.is_file() or (any(folder.glob("[!.]*")) and not is_site(folder)):
        sys.exit(f"{folder} holds something else; give a new or empty folder, or an earlier build")

    folder.mkdir(parents=True, exist_ok=True)
    toolchain.install()
    toolchain.build_package()
    toolchain.run("node", _PARTS / "pyodide.mjs", toolchain.folder, "tools/website/openings.py")
    toolchain.run("python", _PARTS / "pack.py", toolchain.folder)
    files = assemble(toolchain)
    write(files, folder)
    print(f"The site is in {folder}: {sum(map(len, files.values())) / 1e6:.1f} MB. To try it:")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"cannot build the site: {error}")
