from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import SiteSettings, User


@admin.register(User)
class PersonAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "is_active", "is_staff", "last_login", "reset_link"]
    search_fields = ["username", "folded_name"]
    readonly_fields = ["reset_link", "last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "reset_link", "last_login", "date_joined"]}),
        ("Rights", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]

    @admin.display(description="Forgotten password")
    def reset_link(self, user: User) -> str:
        return format_html(
            '<a href="{}">Make a reset link</a>', reverse("reset_link", args=[user.pk])
        )


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def changelist_view(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        return redirect("admin:accounts_sitesettings_change", SiteSettings.current().pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
