"""The admin's pages for exporting and importing a table."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rules.editing import locked, save_edits, site_values
from rules.spreadsheets.exports import download
from rules.spreadsheets.plans import plan_import
from rules.spreadsheets.uploads import SHOWN, ImportForm


def export_view(table_admin: Any, request: HttpRequest, file_format: str) -> HttpResponse:
    if not table_admin.has_view_permission(request):
        raise PermissionDenied
    return download(table_admin.table, site_values(table_admin.table).values(), file_format)


def import_view(table_admin: Any, request: HttpRequest) -> HttpResponse:
    if not (table_admin.has_add_permission(request) and table_admin.has_change_permission(request)):
        raise PermissionDenied
    table, plan = table_admin.table, None
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    form = ImportForm(table, *posted)
    if form.is_valid():
        with locked(table):
            plan = plan_import(table, form.sheet, site_values(table))
            if plan.is_confirmed_by(form.cleaned_data["fingerprint"]):
                save_edits(table, plan.edits, f"{request.user.get_username()}, from a spreadsheet")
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
