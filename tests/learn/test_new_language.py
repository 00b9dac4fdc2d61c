"""Typed input in a language that comes as one data file. The Spanish wordings are model-written."""

import shutil
from pathlib import Path

import pytest

from cassino.i18n import typed
from tests.learn import test_typed_spanish as spanish


@pytest.fixture(scope="module", autouse=True)
def _spanish(tmp_path_factory):
    locales = shutil.copytree(typed.LOCALES, tmp_path_factory.mktemp("i18n") / "locales")
    (locales / "es").mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("typed-es.toml"), locales / "es" / "typed.toml")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(typed, "LOCALES", locales)
        yield


# The same cases, read by that file in place of the shipped one.
test_a_move_is_read = spanish.test_a_move_is_read
test_cards_and_commands_are_read = spanish.test_cards_and_commands_are_read
test_the_unknown_word_is_named_by_the_language_that_read_furthest = (
    spanish.test_the_unknown_word_is_named_by_the_language_that_read_furthest
)
test_a_score_is_read = spanish.test_a_score_is_read
