"""The admin finds and shows play data, and never edits it: writes have one door.

It can do two things that a campaign's own people sometimes cannot: delete it, and appoint its
organiser.
"""

from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, Prefetch, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import capfirst

from campaigns.models import Band, Campaign, Entry, Member
from campaigns.people.actions.appointing import (
    active_organisers,
    appoint_organiser,
    organised_only_by,
)
from campaigns.table_files.admin import ImportingTableAdmin
from campaigns.transfer.deleting import delete_campaign
from campaigns.words import listed
from campaigns.writes.refusals import Refusal
from campaigns.writes.row_changes import play_models
from tables.models import TableRecord


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(str(self.opts.verbose_name_plural))
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class InCampaignAdmin(ReadOnlyAdmin):
    list_display = ("__str__", "campaign")
    list_filter = ("campaign",)


class MemberAdmin(ReadOnlyAdmin):
    list_display = ("name", "campaign", "user", "is_organiser", "has_left")
    list_filter = ("is_organiser", "has_left", "campaign")
    list_select_related = ("campaign", "user")
    search_fields = ("name", "user__username", "campaign__name")


class BandAdmin(ReadOnlyAdmin):
    list_display = ("name", "owner", "campaign", "retired")
    list_filter = ("campaign__system", "retired", "campaign")
    list_select_related = ("campaign", "owner")
    search_fields = ("name", "owner__name", "campaign__name")
    search_help_text = "By its name, its player or its campaign."


class EntryAdmin(ReadOnlyAdmin):
    list_display = ("text", "kind", "amount", "band_name", "author", "at", "campaign")
    list_filter = ("kind", "at", "campaign")
    list_select_related = ("campaign",)
    search_fields = ("text", "band_name", "author", "campaign__name")
    search_help_text = "By its words, its band, its author or its campaign."
    ordering = ("-id",)


class OrganisedFilter(admin.SimpleListFilter):
    title = "organiser"
    parameter_name = "organiser"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("none", "None who can sign in")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "none":
            return queryset.filter(~Exists(active_organisers()))
        return queryset


class AppointForm(forms.Form):
    account = forms.ModelChoiceField(User.objects.filter(is_active=True))

    def __init__(self, campaign: Campaign, data: Any = None) -> None:
        super().__init__(data)
        field = cast("forms.ModelChoiceField[User]", self.fields["account"])
        accounts = User.objects.filter(is_active=True).order_by("username")
        members = campaign.members.exclude(user=None)
        players = members.filter(is_organiser=False).values("user")
        others = accounts.exclude(pk__in=members.values("user"))
        field.widget.choices = [
            ("", "Choose…"),
            ("Its players", list(accounts.filter(pk__in=players).values_list("pk", "username"))),
            ("Other accounts", list(others.values_list("pk", "username"))),
        ]


class CampaignAdmin(ReadOnlyAdmin):
    list_display = ("name", "system", "organisers", "created_at", "archived")
    list_filter = ("system", "archived", OrganisedFilter, "created_at")
    search_fields = ("name", "members__name", "members__user__username")
    search_help_text = "By its name, or by anyone in it."
    readonly_fields = ("id", "organisers", "created_at")
    actions = ("delete_selected",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        organisers = Member.objects.filter(is_organiser=True).select_related("user")
        prefetch = Prefetch("members", organisers, to_attr="organising")
        return super().get_queryset(request).prefetch_related(prefetch)

    def organisers(self, campaign: Any) -> str:
        names = []
        for member in campaign.organising:
            can_sign_in = member.user is not None and member.user.is_active
            names.append(member.name if can_sign_in else f"{member.name} (inactive)")
        return ", ".join(names)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.appoint_view)
        appoint = path("<path:object_id>/appoint/", view, name="campaigns_campaign_appoint")
        return [appoint, *super().get_urls()]

    def appoint_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if not request.user.has_perm("campaigns.change_campaign"):
            raise PermissionDenied
        campaign = self._campaign(request, object_id)
        form = AppointForm(campaign, request.POST if request.method == "POST" else None)
        if form.is_valid():
            account = form.cleaned_data["account"]
            try:
                member = appoint_organiser(campaign.pk, account, cast(User, request.user))
            except Refusal as refusal:
                form.add_error("account", refusal.message)
            else:
                messages.success(request, f"Made {member} an organiser of {campaign}.")
                return redirect("admin:campaigns_campaign_change", campaign.pk)
        title = f"Appoint an organiser for {campaign}"
        return self._page(request, "appoint", title, form=form, now=self.organisers(campaign))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("campaigns.delete_campaign")

    # Django's own two ways to delete would list every row, and then stop at the protected ones.

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        return self._delete(request, [self._campaign(request, object_id)])

    @admin.action(description="Delete selected campaigns", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> HttpResponse:
        return self._delete(request, list(queryset))

    def _delete(self, request: HttpRequest, campaigns: list[Campaign]) -> HttpResponse:
        if not request.POST.get("post"):
            return self._page(request, "delete", "Delete for good?", campaigns=campaigns)
        for campaign in campaigns:
            try:
                saved = delete_campaign(campaign)
            except Refusal as refusal:
                messages.error(request, refusal.message)
            else:
                messages.success(request, f"Deleted {campaign}. Its export is in {saved}.")
        return redirect("admin:campaigns_campaign_changelist")

    def _campaign(self, request: HttpRequest, object_id: str) -> Campaign:
        campaign: Campaign | None = self.get_object(request, unquote(object_id))
        if campaign is None:
            raise Http404
        return campaign

    def _page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        context |= {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/campaigns/campaign/{name}.html", context)


class AccountAdmin(UserAdmin[User]):
    """People join under any name, which the stock form would refuse to save again."""

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> tuple[str, ...]:
        return ("username",) if obj else ()

    def get_form(
        self, request: HttpRequest, obj: User | None = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        field = form.base_fields.get("is_active")
        if obj and field and (names := [each.name for each in organised_only_by(obj)]):
            warning = f"Nobody else organises {listed(names)}."
            field.help_text = format_html("{} <strong>{}</strong>", field.help_text, warning)
        return form

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.is_active:
            return
        for campaign in organised_only_by(obj):
            warning = format_html(
                '{} now has no organiser who can sign in. <a href="{}">Appoint another</a>.',
                campaign,
                reverse("admin:campaigns_campaign_appoint", args=[campaign.pk]),
            )
            messages.warning(request, warning)


admin.site.unregister(User)
admin.site.register(User, AccountAdmin)
admin.site.unregister(TableRecord)
admin.site.register(TableRecord, ImportingTableAdmin)
admin.site.register(Campaign, CampaignAdmin)
admin.site.register(Member, MemberAdmin)
admin.site.register(Band, BandAdmin)
admin.site.register(Entry, EntryAdmin)
admin.site.register([each for each in play_models().values() if each is not Band], InCampaignAdmin)
