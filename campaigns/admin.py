"""The admin shows play data, and never changes it: writes have one door."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.http import HttpRequest

from campaigns.models import Campaign, Entry, Member
from campaigns.writes.row_changes import play_models


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class InCampaignAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign")
    list_filter = ("campaign",)


class AccountAdmin(UserAdmin[User]):
    """People join under any name, which the stock form would refuse to save again."""

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return ("username",) if obj else ()


admin.site.unregister(User)
admin.site.register(User, AccountAdmin)
admin.site.register(Campaign, ReadOnlyAdmin)
admin.site.register([Member, Entry, *play_models().values()], InCampaignAdmin)
