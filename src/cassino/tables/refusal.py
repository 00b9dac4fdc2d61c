"""Why a request is declined. The kind says what the asker can do, and the code says what happened."""

from cassino.core.errors import CassinoError


class Refusal(CassinoError):
    """The request makes no sense as it stands."""


class Malformed(Refusal):
    """The request cannot be read."""


class UnknownToken(Refusal):
    """The asker holds no seat here."""


class Forbidden(Refusal):
    """This is not for the asker to do."""


class Missing(Refusal):
    """What is asked for does not exist."""


class Conflict(Refusal):
    """The table is not as the request supposes."""


class TooLarge(Refusal):
    """The request is past a limit of size."""


class TooMany(Refusal):
    """The asker is past a limit of rate or number."""


class Unavailable(Refusal):
    """It cannot be done just now, through no fault of the asker's."""
