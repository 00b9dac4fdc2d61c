"""A bar chart of margins with their intervals, as SVG that reads on light and dark pages."""

import math
from collections.abc import Sequence
from html import escape

from rich.cells import cell_len

from cassino.arena.results.statistics import Estimate
from cassino.i18n.text import printable

_ROW, _BAR, _TOP, _PLOT, _PAD, _FIGURES, _LETTER = 32, 18, 48, 420, 16, 120, 8
_STYLE = """
text { font: 14px system-ui, sans-serif; fill: #1d2329; dominant-baseline: central }
.title { font-weight: 600 } .tick { font-size: 12px; text-anchor: middle } .end { text-anchor: end }
.page { fill: #fff } .ahead { fill: #5aa9d6 } .behind { fill: #e9a25f }
.grid { stroke: #888; opacity: .3 } .rule { stroke: #1d2329; stroke-width: 1.5; fill: none }
@media (prefers-color-scheme: dark) {
text { fill: #e8ecef } .page { fill: #14181c } .rule { stroke: #e8ecef }
.ahead { fill: #2b7aa8 } .behind { fill: #b06a26 } }
"""


def chart(bars: Sequence[tuple[str, Estimate]], title: str = "") -> str:
    """One labelled bar for each estimate, with a whisker across its interval."""
    ends = [end for _, bar in bars for end in (bar.low, bar.mean, bar.high) if math.isfinite(end)]
    ticks = _ticks(min([0, *ends]), max([0, *ends]))
    left = 2 * _PAD + _LETTER * max((cell_len(label) for label, _ in bars), default=0)
    width = max(left + _PLOT + _FIGURES + _PAD, 2 * _PAD + _LETTER * cell_len(title))
    bottom = _TOP + _ROW * len(bars)

    def x(value: float) -> float:
        return round(left + _PLOT * (value - ticks[0]) / (ticks[-1] - ticks[0]), 1)

    shapes = [_text(_PAD, 24, title, "title")]
    for tick in ticks:
        shapes.append(f'<path class="{"grid" if tick else "rule"}" d="M{x(tick)} {_TOP}V{bottom}"/>')
        shapes.append(_text(x(tick), bottom + 14, f"{tick:+g}" if tick else "0", "tick"))
    for row, (label, bar) in enumerate(bars):
        y = _TOP + _ROW * row + _ROW // 2
        start, end = sorted((x(0), x(bar.mean)))
        shapes.append(
            f'<rect class="{"ahead" if bar.mean >= 0 else "behind"}" x="{start}" y="{y - _BAR // 2}" '
            f'width="{end - start:.1f}" height="{_BAR}"/>'
        )
        if math.isfinite(bar.error):
            shapes.append(f'<path class="rule" d="M{x(bar.low)} {y - 5}v10m0 -5H{x(bar.high)}m0 -5v10"/>')
        shapes.append(_text(left - _PAD, y, label, "end"))
        shapes.append(_text(left + _PLOT + _FIGURES, y, str(bar), "end"))
    size = f'width="{width}" height="{bottom + 36}"'
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} viewBox="0 0 {width} {bottom + 36}">',
        f"<title>{_safe(title)}</title>",
        f"<desc>{_safe('; '.join(f'{label}: {bar}' for label, bar in bars))}</desc>",
        f"<style>{_STYLE}</style>",
        f'<rect class="page" {size}/>',
        *shapes,
        "</svg>\n",
    ])  # fmt: skip


def _ticks(low: float, high: float) -> list[float]:
    """Round values that span `low` to `high` in about six steps."""
    high = high if high > low else low + 1
    unit = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(unit * size for size in (1, 2, 5, 10) if (high - low) / (unit * size) <= 7)
    return [step * index for index in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _text(x: float, y: float, words: str, kind: str) -> str:
    return f'<text class="{kind}" x="{x}" y="{y}">{_safe(words)}</text>'


def _safe(words: str) -> str:
    return escape(printable(words))
