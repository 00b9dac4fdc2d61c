"""Text from the files that people save."""

import os
from contextlib import suppress
from pathlib import Path

from cassino.core.errors import CassinoError
from cassino.i18n.text import printable

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252"]


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32, GBK or Windows-1252."""
    from charset_normalizer import from_bytes  # here, so that importing `cassino` stays light

    text = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise CassinoError("unreadable_file.encoding")
    return str(text)


def write_text(path: Path, text: str) -> None:
    """Replaces a file in one step. A failure, such as a full disk, leaves the old one and nothing else."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.saving")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise CassinoError("file_not_saved", path=printable(str(path)), cause=error.strerror) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    """A file's text, refused at once if it is over `limit` bytes."""
    shown = printable(os.fspath(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise CassinoError("unreadable_file.missing", path=shown) from None
    except OSError as error:
        raise CassinoError("unreadable_file", path=shown, cause=error.strerror) from None
    if len(data) > limit:
        raise CassinoError("file_too_large", path=shown, limit=f"{limit:,}")
    return decode(data)
