"""Addresses as a publisher types them."""

from urllib.parse import SplitResult, urlsplit


def split_address(text: str, secure: str, plain: str) -> SplitResult | None:
    """None unless it names a host under one of the two schemes. Without a scheme it is taken as `secure`."""
    url = text.strip() if "://" in text else f"{secure}://{text.strip()}"
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in (secure, plain) and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts if is_usable and len(url.split()) == 1 else None
