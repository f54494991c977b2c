from database import sql

CHANNEL = "login_changed"


def recheck_streams(user_id: int) -> None:
    """Call after ending any of a user's logins, so that the streams which used it end too."""
    sql.run("SELECT pg_notify(%s, %s)", [CHANNEL, str(user_id)])
