"""What the server runs: the event streams, and Django as WSGI on a pool of threads."""

import gc
from threading import Thread

import django
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.template import engines
from django.urls import ResolverMatch, get_resolver

from treasure_trek.hosting.bridge import Bridge
from treasure_trek.hosting.connections import THREADS
from web.addresses import route_of


class Handler(WSGIHandler):
    def resolve_request(self, request: HttpRequest) -> ResolverMatch:
        request.resolver_match = route_of(request.path_info)
        return request.resolver_match


django.setup(set_prefix=False)
django_app = Bridge(Handler(), THREADS)
# Import every view now, so that the first visitor does not wait for it.
get_resolver().check()
# Read the templates now too, while they are of the same release as the views.
engines["jinja2"].get_template("web/error.html")

# Models can be imported only now that Django is set up.
from campaigns.discord.delivery import keep_posting  # noqa: E402
from campaigns.live.route import WithEventStreams  # noqa: E402
from campaigns.settings.purging import keep_purging  # noqa: E402

application = WithEventStreams(django_app, django_app.in_thread)
Thread(target=keep_purging, daemon=True).start()
if settings.DISCORD_API:
    Thread(target=keep_posting, args=[settings.DISCORD_API], daemon=True).start()

# What is loaded by now stays, so no collection need look through it again.
gc.collect()
gc.freeze()
gc.set_threshold(10_000)
