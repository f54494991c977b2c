from django.urls import include, path

from adventures.handouts import views as handouts
from adventures.hoards import views as hoards
from adventures.pins import views as pins
from adventures.places import views as places
from adventures.tables import views as tables

campaign_urls = [
    path("places/", places.places, name="places"),
    path("places/new/", places.place_editor, name="new_place"),
    path("places/new/save/", places.save_place, name="add_place"),
    path("places/starter/", places.add_starter, name="add_starter"),
    path("places/order/", places.order_places, name="order_places"),
    path("places/leave/", places.leave, name="leave_place"),
    path("places/<int:place_id>/", places.place, name="place"),
    path("places/<int:place_id>/edit/", places.place_editor, name="edit_place"),
    path("places/<int:place_id>/save/", places.save_place, name="save_place"),
    path("places/<int:place_id>/order/", places.order_sections, name="order_sections"),
    path("places/<int:place_id>/delete/", places.delete_place, name="delete_place"),
    path("places/<int:place_id>/correct/", places.correct_phrase, name="correct_phrase"),
    path("places/<int:place_id>/monster/", places.name_monster, name="name_monster"),
    path("places/<int:place_id>/export/", places.export_place, name="export_place"),
    path("places/<int:place_id>/print/", places.print_place, name="print_place"),
    path("places/parts/<int:section_id>/", places.section, name="section"),
    path("places/parts/<int:section_id>/save/", places.save_section, name="save_section"),
    path("places/parts/<int:section_id>/enter/", places.enter, name="enter_room"),
    path("places/parts/<int:section_id>/restock/", places.restock, name="restock_room"),
    path("places/parts/<int:section_id>/tap/", places.tap, name="tap_text"),
    path("places/parts/<int:section_id>/fight/", places.fight_monsters, name="fight_monsters"),
    path("places/wandering/", tables.set_wandering, name="set_wandering"),
    path("places/wandering/go-on/", tables.go_on, name="go_on"),
    path("places/result/dismiss/", tables.dismiss_result, name="dismiss_result"),
    path("maps/<int:map_id>/pin/", pins.pin_room, name="pin_room"),
    path("loot/", hoards.reveal_hoard, name="reveal_hoard"),
    path("loot/<int:loot_id>/coins/", hoards.take_coins, name="take_coins"),
    path("loot/<int:loot_id>/count/", hoards.count_loot, name="count_loot"),
    path("loot/<int:loot_id>/correct/", hoards.correct_loot, name="correct_loot"),
    path("loot/<int:loot_id>/remove/", hoards.remove_loot, name="remove_loot"),
    path("loot/items/<int:item_id>/count/", hoards.count_item, name="count_item"),
    path("characters/<int:character_id>/loot/<int:loot_id>/", hoards.take_loot, name="take_loot"),
    path(
        "characters/<int:character_id>/finds/<int:item_id>/", hoards.carry_find, name="carry_find"
    ),
    path("handouts/", handouts.handouts, name="handouts"),
    path("handouts/order/", handouts.order_handouts, name="order_handouts"),
    path("handouts/new/", handouts.add_handout, name="add_handout"),
    path("handouts/<int:handout_id>/", handouts.handout, name="handout"),
    path(
        "handouts/<int:handout_id>/<slug:digest>.webp",
        handouts.handout_picture,
        name="handout_picture",
    ),
    path("handouts/<int:handout_id>/show/", handouts.show_handout, name="show_handout"),
    path("handouts/<int:handout_id>/reword/", handouts.reword_handout, name="reword_handout"),
    path("handouts/<int:handout_id>/remove/", handouts.remove_handout, name="remove_handout"),
    path("handouts/shown/<int:showing_id>/", handouts.put_away, name="put_away"),
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(campaign_urls))]
