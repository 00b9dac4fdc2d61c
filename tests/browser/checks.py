"""What must hold on every screen."""

import re
from pathlib import Path

from cassino.i18n.phrases import catalogue
from tests.needs import require

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

_VIOLATIONS = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"], preload: false });
  return violations.flatMap((it) => it.nodes.map((node) => `${it.id}: ${node.html}: ${node.failureSummary}`));
}"""

# A link inside a sentence is exempt, as in WCAG. A tick box is as large as its label.
_SMALL_TARGETS = """() => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  return [...root.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((it) => it.checkVisibility() && getComputedStyle(it).display !== "inline")
    .map((it) => [it, (it.closest("label") ?? it).getBoundingClientRect()])
    .filter(([, box]) => box.width < 43.5 || box.height < 43.5)
    .map(([it, box]) => `${box.width}x${box.height}: ${it.outerHTML.slice(0, 120)}`);
}"""

_TOO_WIDE = """() => [...document.querySelectorAll("html, .dialog-body, .table-grid, .actions")]
  .filter((it) => it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.className || it.tagName)"""


def check_layout(page):
    """No sideways scrolling, targets of 44 px, and no catalogue key or placeholder left showing."""
    assert page.evaluate(_TOO_WIDE) == []
    assert page.evaluate(_SMALL_TARGETS) == []
    text = page.locator("body").inner_text()
    families = {key.partition(".")[0] for key in catalogue("en")}
    assert [key for key in re.findall(r"\b[a-z_]+\.[a-z_]+", text) if key.partition(".")[0] in families] == []
    assert re.findall(r"\{\w+\}|\bundefined\b|\bNaN\b", text) == []


def check_screen(page):
    """`check_layout`, and no violation that axe can find."""
    check_layout(page)
    require(AXE.exists(), "axe-core (run npm ci)")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(_VIOLATIONS) == []
