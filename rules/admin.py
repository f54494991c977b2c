"""The admin's pages for the site's equipment, kits, spells and monsters."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.admin import ClashCheck, SearchedAdmin
from accounts.models import User
from database.names import by_name
from rules import tables
from rules.forms import RowForm
from rules.models import Equipment, Kit, Monster, Spell, TableEdit
from rules.models.rows import name_key
from rules.spreadsheets.exports import download
from rules.spreadsheets.forms import SHOWN, ImportForm
from rules.spreadsheets.plans import plan_import
from rules.stock import editor_group

HISTORY_SHOWN = 200
MISPRINT = "The rulebook prints 15 GP, which looks like a misprint: a Breastplate costs 40."
admin.site.site_header = "Treasure Trek admin"
admin.site.site_title = "Treasure Trek admin"
admin.site.index_title = "Tables and accounts"


class EditorForm(forms.Form):
    username = forms.CharField(max_length=150)
    remove = forms.BooleanField(required=False)

    def clean_username(self) -> User:
        user = User.objects.named(self.cleaned_data["username"]).first()
        if user is None:
            raise ValidationError("Nobody has that username. They need an account first.")
        return user


def editors_view(table_admin: Any, request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    form = EditorForm(request.POST or None)
    if form.is_valid():
        user, is_editor = form.cleaned_data["username"], not form.cleaned_data["remove"]
        _set_editor(user, is_editor)
        state = "now" if is_editor else "no longer"
        table_admin.message_user(request, f"{user.username} is {state} an equipment editor.")
        return redirect(request.path)
    context = {
        "title": "Equipment editors",
        "opts": table_admin.opts,
        "form": form,
        "editors": User.objects.filter(groups=editor_group()).order_by(by_name("username")),
    }
    page = table_admin.admin_site.each_context(request) | context
    return render(request, "admin/rules/editors.html", page)


@transaction.atomic
def _set_editor(user: User, is_editor: bool) -> None:
    if is_editor:
        user.groups.add(editor_group())
    else:
        user.groups.remove(editor_group())
    # Staff status opens the admin, so it stays only while there is something to do there.
    user.is_staff = user.is_superuser or user.groups.exists() or user.user_permissions.exists()
    user.save(update_fields=["is_staff"])


def shown(table: tables.Table, column: str) -> Callable[[Any], str]:
    """A sortable list column that shows the value as people write it."""
    ordering = by_name(column) if column.endswith("name") else column

    @admin.display(description=str(table.fields[column].label), ordering=ordering)
    def cell(row: Any) -> str:
        return table.show(column, getattr(row, column))

    cell.__name__ = column
    return cell


class SiteNameCheck(RowForm):
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = type(self.instance).objects.exclude(pk=self.instance.pk)
        for other, retired in others.values_list("name", tables.RETIRED):
            if name_key(other) == name_key(name):
                advice = "It is retired: restore it" if retired else "Edit that row"
                raise ValidationError(f"{other} is already there. {advice}, or use another name.")
        return name


class RowAdmin(SearchedAdmin):
    table: tables.Table

    actions = ["retire", "restore"]
    change_list_template = "admin/rules/table_list.html"
    object_history_template = "admin/rules/row_history.html"
    list_per_page = 40

    def __init__(self, model: type[Any], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        self.form = type("SiteRowForm", (ClashCheck, self.table.form, SiteNameCheck), {})

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        sections = {**self.table.sections, "Availability": (tables.RETIRED, "seen")}
        return [(title or None, {"fields": names}) for title, names in sections.items()]

    def get_urls(self) -> list[URLPattern]:
        prefix = f"rules_{self.opts.model_name}"
        exporting = self.admin_site.admin_view(partial(export_view, self))
        importing = self.admin_site.admin_view(partial(import_view, self))
        return [
            path("export.<slug:file_format>", exporting, name=f"{prefix}_export"),
            path("import/", importing, name=f"{prefix}_import"),
            *super().get_urls(),
        ]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def action_checkbox(self, obj: Any) -> SafeString:
        # Django renders a widget's templates for each row, which is a quarter of the list's cost.
        return format_html(
            '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="{}">',
            ACTION_CHECKBOX_NAME,
            obj.pk,
            f"Select {obj}",
        )

    @admin.display(description="Status", ordering=tables.RETIRED)
    def status(self, row: Any) -> str:
        return "Retired" if row.retired else "In use"

    def changeform_view(self, request: HttpRequest, *args: Any, **options: Any) -> HttpResponse:
        if request.method != "POST" or not self.has_view_or_change_permission(request):
            return super().changeform_view(request, *args, **options)
        # Held from the check of the name until the row is saved.
        with tables.locked(self.table):
            return super().changeform_view(request, *args, **options)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        before = tables.site_values(self.table, stock_key=obj.stock_key).get(obj.stock_key)
        edit = tables.Edit(obj.stock_key, before, self.table.values_of(obj))
        [saved] = tables.save_edits(self.table, [edit], request.user.get_username())
        obj.pk = saved.pk

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        key = getattr(self.get_object(request, object_id), "stock_key", "")
        edits = TableEdit.objects.filter(table=self.table.name, stock_key=key).order_by("-pk")
        return super().history_view(request, object_id, {"edits": edits[:HISTORY_SHOWN]})

    @admin.action(description="Retire the selected rows", permissions=["change"])
    def retire(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        count = self._set_retired(request, rows, retired=True)
        self.message_user(request, f"Retired {count:,}. Copies already in play are untouched.")

    @admin.action(description="Restore the selected rows", permissions=["change"])
    def restore(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.message_user(request, f"Restored {self._set_retired(request, rows, retired=False):,}.")

    def _set_retired(self, request: HttpRequest, rows: QuerySet[Any], retired: bool) -> int:
        with tables.locked(self.table):
            ids = tuple(rows.values_list("pk", flat=True))
            found = tables.site_values(self.table, id__in=ids, retired=not retired)
            edits = [
                tables.Edit(key, row, row | {tables.RETIRED: retired}) for key, row in found.items()
            ]
            return len(tables.save_edits(self.table, edits, request.user.get_username()))


def export_view(table_admin: Any, request: HttpRequest, file_format: str) -> HttpResponse:
    if not table_admin.has_view_permission(request):
        raise PermissionDenied
    return download(table_admin.table, tables.site_values(table_admin.table).values(), file_format)


def import_view(table_admin: Any, request: HttpRequest) -> HttpResponse:
    if not (table_admin.has_add_permission(request) and table_admin.has_change_permission(request)):
        raise PermissionDenied
    table, plan = table_admin.table, None
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = ImportForm(table, *posted)
    if form.is_valid():
        with tables.locked(table):
            plan = plan_import(table, form.sheet, tables.site_values(table))
            if plan.is_confirmed_by(form.cleaned_data["fingerprint"]):
                tables.save_edits(
                    table, plan.edits, f"{request.user.get_username()}, from a spreadsheet"
                )
                table_admin.message_user(request, f"Imported: {plan.summary}.")
                return redirect(f"admin:rules_{table_admin.opts.model_name}_changelist")
    context = {
        "title": f"Import {table.name}",
        "opts": table_admin.opts,
        "form": form,
        "plan": plan,
        "changes": list(plan.changes(SHOWN)) if plan else [],
        "problems": plan.problems[:SHOWN] if plan else [],
    }
    page = table_admin.admin_site.each_context(request) | context
    return render(request, "admin/rules/import.html", page)


class EquipmentAdmin(RowAdmin):
    table = tables.EQUIPMENT
    list_display = [
        shown(tables.EQUIPMENT, "name"),
        "category",
        shown(tables.EQUIPMENT, "price"),
        shown(tables.EQUIPMENT, "size"),
        shown(tables.EQUIPMENT, "damage"),
        "status",
    ]
    list_filter = ["category", "retired", "has_quality", "worn_as"]
    search_fields = ["name", "notes"]
    ordering = ["category", by_name()]  # type: ignore[list-item]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **options: Any) -> Any:
        form = super().get_form(request, obj, *args, **options)
        if obj and obj.stock_key == "chainmail" and "price" in form.base_fields:
            # Every form class shares the one declared field.
            price = form.base_fields["price"] = copy(form.base_fields["price"])
            price.help_text = f"{price.help_text} {MISPRINT}"
        return form

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(partial(editors_view, self))
        return [path("editors/", view, name="rules_equipment_editors"), *super().get_urls()]


class KitAdmin(RowAdmin):
    table = tables.KITS
    list_display = [shown(tables.KITS, "name"), "summary", "status"]
    list_filter = ["retired"]
    search_fields = ["name", "contents"]
    ordering = [by_name()]  # type: ignore[list-item]


class SpellAdmin(RowAdmin):
    table = tables.SPELLS
    list_display = [
        shown(tables.SPELLS, "name"),
        "spell_list",
        "level",
        shown(tables.SPELLS, "reversed_name"),
        "status",
    ]
    list_filter = ["spell_list", "level", "retired"]
    search_fields = ["name", "reversed_name", "description"]
    ordering = ["spell_list", "level", by_name()]  # type: ignore[list-item]


class MonsterAdmin(RowAdmin):
    table = tables.MONSTERS
    list_display = [
        shown(tables.MONSTERS, "name"),
        shown(tables.MONSTERS, "hit_dice"),
        "armor_class",
        "hp",
        "damage",
        "speed",
        "morale",
        "exp_bonus",
        "status",
    ]
    list_filter = ["undead", "retired"]
    search_fields = ["name", "notes"]
    ordering = ["hit_dice", by_name()]  # type: ignore[list-item]


admin.site.register(Equipment, EquipmentAdmin)

admin.site.register(Kit, KitAdmin)

admin.site.register(Spell, SpellAdmin)

admin.site.register(Monster, MonsterAdmin)
