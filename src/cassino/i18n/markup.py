"""Words for a page that cannot yet know its reader's language."""

import html
import re

from cassino.i18n.phrases import Phrase, languages

_PLACE = re.compile(r'<!-- "([\w.]+)" in every language -->')


def with_every_language(markup: str) -> str:
    """Fills each comment such as `<!-- "app.unreachable" in every language -->`."""
    return _PLACE.sub(lambda place: " ".join(_span(place[1], lang) for lang in languages()), markup)


def _span(key: str, lang: str) -> str:
    tag, text = Phrase("language.tag").text(lang), Phrase(key).text(lang)
    return f'<span lang="{tag}">{html.escape(text, quote=False)}</span>'
