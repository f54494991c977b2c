from django.apps import apps
from django.db import DataError, IntegrityError
from psycopg.errors import NumericValueOutOfRange


def explanation(error: IntegrityError | DataError) -> str | None:
    """What to tell the user, where a constraint that Postgres enforced has its own message."""
    cause = error.__cause__
    if isinstance(cause, NumericValueOutOfRange):
        return "That would make a number too large to keep."
    name = getattr(getattr(cause, "diag", None), "constraint_name", None)
    for model in apps.get_models():
        for constraint in model._meta.constraints:
            message = constraint.violation_error_message
            if constraint.name == name and message != constraint.default_violation_error_message:
                return str(message)
    return None
