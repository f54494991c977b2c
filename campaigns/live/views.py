from django.http import HttpResponse, JsonResponse

from campaigns.live.updates import Viewer
from campaigns.pages import Request, page_view
from web.addresses import local_address, url


@page_view
def live(request: Request) -> HttpResponse:
    """A stream's first update. `campaigns.live.route` asks for it, and serves the stream."""
    scope, address = vars(request).pop("scope"), local_address(request, request.GET.get("page"))
    address = address or ""
    inside = address.startswith(url("campaign", scope.campaign.id))
    is_page = inside and not address.startswith(request.path)
    viewer = Viewer(request, address if is_page or not address else None)
    if stream := request.META.get("asgi.scope", {}).get("stream"):
        stream.viewer = viewer
    return JsonResponse(vars(viewer.update(scope, request.headers.get("Shown", ""))))
