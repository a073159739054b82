"""The lines that checkpoints and recheck records are made of."""

import json
import zlib


def checked_line(data: object) -> str:
    """The data as a line of JSON, after its CRC-32 in hexadecimal and a space."""
    text = json.dumps(data, separators=(",", ":"))
    return f"{zlib.crc32(text.encode()):08x} {text}\n"
