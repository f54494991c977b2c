"""Each module in an app's `views` package lists its own routes; this gathers them.

A module may have `character_urls` and `campaign_urls`, which go under those prefixes, and
`site_urls`, which go at the root.
"""

from importlib import import_module
from pkgutil import walk_packages

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

Routes = list[URLPattern | URLResolver]


def _routes(app: str, listed_as: str) -> Routes:
    views = import_module(f"{app}.views")
    found = walk_packages(views.__path__, f"{views.__name__}.")
    return [
        route for module in found for route in getattr(import_module(module.name), listed_as, [])
    ]


def _of_every_app(listed_as: str) -> Routes:
    apps = ("characters", "play", "campaigns", "rules", "accounts", "treasure_trek")
    return [route for app in apps for route in _routes(app, listed_as)]


urlpatterns = [
    path(
        "campaigns/<int:campaign_id>/characters/<int:character_id>/",
        include(_of_every_app("character_urls")),
    ),
    path("campaigns/<int:campaign_id>/", include(_of_every_app("campaign_urls"))),
    *_of_every_app("site_urls"),
    path("admin/", admin.site.urls),
]

handler400 = "treasure_trek.web.errors.bad_request"
handler403 = "treasure_trek.web.errors.forbidden"
handler404 = "treasure_trek.web.errors.not_found"
handler500 = "treasure_trek.views.health.server_error"
