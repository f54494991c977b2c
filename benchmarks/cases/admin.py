from functools import partial

from django.contrib import admin

from benchmarks import case
from benchmarks.case import ADMIN, action
from benchmarks.spreadsheets import upload
from rules.models import Equipment

page = partial(case.page, by="admin", budget=ADMIN)
TORCH = page(
    "admin:rules_equipment_change", sizeless=True,
    object_id=lambda stage: Equipment.objects.get(name="Torch").id,
)  # fmt: skip
IMPORT = page("admin:rules_equipment_import", sizeless=True)
LISTS = [
    f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"
    for model in admin.site._registry
]

CASES = [
    # The list of the one row of site settings leads straight to it.
    *(
        page(route, status=302 if "sitesettings" in route else 200, grows="user" in route)
        for route in LISTS
    ),
    page("admin:rules_equipment_changelist", "admin-equipment-search", q="sword"),
    page("admin:rules_equipment_export", file_format="csv", sizeless=True),
    TORCH,
    IMPORT,
    action(TORCH.route, TORCH, "admin-equipment-save", budget=ADMIN, status=302),
    action(IMPORT.route, IMPORT, "admin-import-preview", budget=ADMIN, file=upload("homebrew", 10)),
    # Last, so that it has the same recent edits to list at every size.
    page("admin:index"),
]
