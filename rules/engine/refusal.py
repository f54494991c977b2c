"""The one way in which the rules say no."""


class Refusal(Exception):
    """Says why something cannot be done and what would work; `field` names the input at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
