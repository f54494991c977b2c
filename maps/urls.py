from django.urls import include, path

from maps.drawing import views as drawing
from maps.importing import views as importing
from maps.sight import views as sight

map_urls = [
    path("", drawing.map_page, name="map"),
    path("draw/", drawing.draw_on_map, name="draw_on_map"),
    path("change/", drawing.change_map, name="change_map"),
    path("delete/", drawing.delete_map, name="delete_map"),
    path("show/", sight.show_map, name="show_map"),
    path("leave/", sight.leave_map, name="leave_map"),
    path("tool/", sight.use_map_tool, name="use_map_tool"),
    path("print/", sight.print_map, name="print_map"),
    path("picture/<int:number>/", sight.whole_tile, name="whole_tile"),
    path("seen/<int:party_id>/<int:number>/", sight.seen_tile, name="seen_tile"),
]

campaign_urls = [
    path("maps/", drawing.maps, name="maps"),
    path("maps/order/", drawing.order_maps, name="order_maps"),
    path("maps/new/", drawing.new_map, name="new_map"),
    path("maps/import/", importing.import_map, name="import_map"),
    path("maps/import-picture/", importing.import_map_picture, name="import_map_picture"),
    path("maps/print/", sight.print_seen_map, name="print_seen_map"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/maps/<int:map_id>/", include(map_urls)),
    path("campaigns/<int:campaign_id>/", include(campaign_urls)),
]
