"""All that follows from the one public-URL setting."""

from typing import Any

from django.http.request import split_domain_port


def settings_for(public_url: str | None) -> dict[str, Any]:
    if public_url is None:
        # A laptop's address changes with the network, and no link is ever sent by e-mail.
        return {"ALLOWED_HOSTS": ["*"]}
    scheme, _, host = public_url.partition("://")
    named = {
        # The machine's own names stay open for health checks.
        "ALLOWED_HOSTS": [split_domain_port(host)[0], "localhost", "127.0.0.1", "[::1]"],
        "CSRF_TRUSTED_ORIGINS": [public_url],
    }
    if scheme == "http":
        return named
    return named | {
        "SECURE_PROXY_SSL_HEADER": ("HTTP_X_FORWARDED_PROTO", "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": host,
        "SECURE_REDIRECT_EXEMPT": [r"^healthz$"],
        "SECURE_HSTS_SECONDS": 365 * 24 * 60 * 60,
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        # HSTS for subdomains, and preloading, would bind the host's other sites for years.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
    }
