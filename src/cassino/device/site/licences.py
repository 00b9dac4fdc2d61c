"""The licences of all that the site bundles, as one text."""

import json
from collections.abc import Iterator
from pathlib import Path

_OF_PYODIDE = Path(__file__).with_name("licence_texts")  # Its npm package carries none.


def gathered(wheels: Path, *others: str) -> str:
    """`wheels` is a folder where they are unpacked."""
    parts = [path.read_text(encoding="utf-8") for path in sorted(_OF_PYODIDE.glob("*.txt"))]
    for about in sorted(wheels.glob("*.dist-info")):
        texts = [path.read_text(encoding="utf-8") for path in sorted(about.rglob("LICEN[CS]E*"))]
        parts.append("\n\n".join([about.name.removesuffix(".dist-info"), *texts, *_built_from(about)]))
    return f"\n\n{'=' * 78}\n".join(["", *parts, *others])


def _built_from(about: Path) -> Iterator[str]:
    """What a compiled wheel says that it contains."""
    for path in sorted(about.glob("sboms/*.json")):
        lines = ["It is built from:"]
        for part in json.loads(path.read_text(encoding="utf-8")).get("components", []):
            terms = ", ".join(each.get("expression", "") for each in part.get("licenses", []))
            lines.append(f"  {part['name']} {part['version']} ({terms}) {part.get('author', '')}".rstrip())
        yield "\n".join(lines)
