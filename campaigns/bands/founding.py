"""Start or rename a band."""

from uuid import UUID

from campaigns.heraldry import shield_unlike
from campaigns.models import Band, Kind
from campaigns.words import with_article
from campaigns.writes.refusals import Refusal, forbidden
from campaigns.writes.unit_of_work import Act


def found_band(act: Act, name: str, *, purse: int = 0, owner: UUID | None = None) -> Band:
    """A band for the acting member or, by an organiser, for another."""
    member = act.campaign.members.filter(pk=owner or act.member.pk, has_left=False).first()
    if member is None:
        raise Refusal("That player is not in this campaign.", field="owner")
    if member != act.member and not act.member.is_organiser:
        raise forbidden(
            f"Only an organiser may found {with_article(act.system.band_word)} for someone else."
        )
    _require_free_name(act, name)
    rivals = [band.shield for band in Band.objects.filter(campaign=act.campaign)]
    shield = shield_unlike(rivals, name)
    act.band = act.create(Band(owner=member, name=name, **shield._asdict()))
    with_purse = f", with {act.system.money(purse)}" if purse else ""
    act.log(Kind.FOUNDING, f"{member} founded {name}{with_purse}.", amount=purse)
    return act.band


def rename_band(act: Act, band: Band, name: str) -> None:
    if name != band.name:
        _require_free_name(act, name, but=band)
        act.log(Kind.NOTE, f"{band} took the name {name}.")
        # A shield that went by the old name is stored, so that it stays.
        act.update(band, name=name, **band.shield._asdict())


def _require_free_name(act: Act, name: str, but: Band | None = None) -> None:
    others = (band for band in Band.objects.filter(campaign=act.campaign) if band != but)
    if any(band.name.casefold() == name.casefold() for band in others):
        word = act.system.band_word
        raise Refusal(f"This campaign already has a {word} called {name}.", field="name")
