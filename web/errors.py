"""The pages for requests that fail."""

from django.conf import settings
from django.core import exceptions
from django.http import Http404, HttpRequest, HttpResponse

from web.pages import PageResponse, flash, is_htmx, render_page
from web.replies import refuse, revisit


class Gone(Http404):
    """For someone who may know why. They get the nearest page at or above `near`, saying so."""

    def __init__(self, message: str, near: str) -> None:
        super().__init__(message)
        self.message, self.near = message, near


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    """Needs neither the database nor any middleware to have run."""
    if status < 500 and request.method == "POST" and is_htmx(request):
        return refuse(request, advice, status=status)
    context = {"status": status, "heading": heading, "advice": advice}
    return render_page(request, "web/error.html", context | {"logged_in": None}, status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(
        exception,
        exceptions.RequestDataTooBig | exceptions.TooManyFieldsSent | exceptions.TooManyFilesSent,
    ):
        advice = "That is more than the site takes at once. Shorten it and send it again."
        return error_page(request, 413, "Too much to carry", advice)
    if isinstance(exception, exceptions.DisallowedHost):
        advice = (
            "This site answers only to the name in its TREASURE_TREK_URL setting. "
            "Use the address that its host gave you."
        )
        return error_page(request, 400, "The wrong door", advice)
    return error_page(request, 400, "A garbled message", "Reload the page and try again.")


def forbidden(request: HttpRequest, exception: exceptions.PermissionDenied) -> HttpResponse:
    advice = str(exception) or "You are not allowed to do that. Your Referee may be."
    return error_page(request, 403, "This door is barred", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, Gone):
        flash(request, exception.message)
        nearest = revisit(request, exception.near, request.get_full_path())
        if isinstance(nearest, PageResponse):
            nearest.status_code = 404
            return nearest
    advice = "That is gone, or it belongs to a campaign that you are not in."
    return error_page(request, 404, "You search, and find nothing", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is the site's, not yours. Try again, and tell its host if it goes on."
    return error_page(request, 500, "The ceiling gives way", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Only our own pages get a form to send again: another site could fill it with anything.
    ours = {f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS}
    if request.headers.get("Origin") not in ours:
        advice = (
            "That form did not come from this site's address. Reload the page and try again. "
            "If the site is behind a proxy, its host must set TREASURE_TREK_URL to the address "
            "that people type, with its http:// or https://, and restart it."
        )
        return error_page(request, 403, "This door is barred", advice)
    message = "The page had gone stale, so nothing was changed. Try again, with cookies allowed."
    return refuse(request, message, status=403)
