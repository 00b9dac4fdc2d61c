"""Typer's own headings and complaints, which it has only in English, put through the catalogue."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from cassino.cli.common import say

_HELP = {
    "cli.parser.usage": r"^Usage:",
    "cli.parser.options": r"^Options:",
    "cli.parser.arguments": r"^Arguments:",
    "cli.parser.commands": r"^Commands:",
    "cli.parser.required": r"required(?=\])",
    "cli.parser.default": r"(?<=\[)default:",
    "cli.parser.help": r"Show\s+this\s+message\s+and\s+exit\.",
    "cli.parser.install_completion": r"Install\s+completion\s[^.]*\.",
    "cli.parser.show_completion": r"Show\s+completion\s[^.]*\.",
}
_COMPLAINTS = {
    "cli.parser.no_option": r"No such option: (?P<name>\S+)(?: \(Possible options: .*\))?",
    "cli.parser.no_command": r"No such command (?P<name>'.*?')\.",
    "cli.parser.perhaps": r"Did you mean (?P<name>.*)\?",
    "cli.parser.missing": r"Missing (?:option|argument) (?P<name>'.*?')\.",
    "cli.parser.needs_value": r"Option (?P<name>'.*?') requires an argument\.",
    "cli.parser.takes_no_value": r"Option (?P<name>'.*?') does not take a value\.",
    "cli.parser.extra": r"Got unexpected extra argument\S* \((?P<name>.*)\)",
    "cli.parser.invalid": r"Invalid value for (?P<name>'.*?'):",
    "cli.parser.not_whole": r"Input should be a valid integer.*",
    "cli.parser.not_a_number": r"Input should be a valid number.*",
    "cli.parser.at_least": r"Input should be greater than or equal to (?P<bound>\S+)",
    "cli.parser.at_most": r"Input should be less than or equal to (?P<bound>\S+)",
}


def _translated(text: str, patterns: dict[str, str]) -> str:
    for key, pattern in patterns.items():
        for found in list(re.finditer(pattern, text, re.MULTILINE))[::-1]:
            text = text[: found.start()] + say(key, **found.groupdict()) + text[found.end() :]
    return text


def complaint(message: str) -> str:
    return _translated(message, _COMPLAINTS)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx), _HELP)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx), _HELP)
