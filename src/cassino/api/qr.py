"""QR codes, for the page and for the terminal."""

import segno
from typing_extensions import TypedDict

_MARGIN = 4


class QrCode(TypedDict):
    """SVG path data, to fill in a view box of `size` by `size`, margin included."""

    size: int
    path: str


def qr_json(text: str) -> QrCode:
    rows = _modules(text, _MARGIN)
    path = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return {"size": len(rows), "path": path}


def qr_lines(text: str) -> list[str]:
    """Two rows of the code to a line, to be printed black on white."""
    rows = _modules(text, _MARGIN // 2)
    rows.append([0] * len(rows))
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _modules(text: str, margin: int) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(text, error="m").matrix_iter(border=margin)]
