"""What the server runs: Django as WSGI, on a pool of threads."""

from typing import cast

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import Receive, Scope, Send
from a2wsgi.wsgi_typing import WSGIApp
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from treasure_trek.hosting.bodies import with_whole_body
from treasure_trek.hosting.connections import THREADS

django_app = with_whole_body(WSGIMiddleware(cast(WSGIApp, get_wsgi_application()), THREADS))
# Import every view now, so that the first visitor does not wait for it.
get_resolver().check()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    await django_app(scope, receive, send)
