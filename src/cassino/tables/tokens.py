"""Secrets that name a seat or an invitation. Only their digests are stored."""

import base64
import hashlib
import hmac
import secrets

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


def could_be_id(text: str) -> bool:
    return len(text) <= 32 and text.isascii() and text.isalnum()


def new_token() -> str:
    return secrets.token_hex(20)


def token_for(grant: str, key: str | None) -> str:
    """The token that an invite or a transfer code buys. A resend with the client's key buys the same."""
    if key is None:
        return new_token()
    return hmac.new(_bytes(grant), _bytes(key), "sha256").hexdigest()[:40]


def digest(secret: str) -> str:
    """160 random bits need no salt or stretching, and comparing digests leaks nothing through timing."""
    return base64.b64encode(hashlib.sha256(_bytes(secret)).digest()).decode()


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
