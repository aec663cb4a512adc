"""Changes to who is in a campaign. They take its lock and are chronicled, but cannot be undone."""

from uuid import UUID

from campaigns.models import Band, Kind, Member
from campaigns.people.actions.invitations import open_invitations, withdraw
from campaigns.words import with_article
from campaigns.writes.refusals import Refusal, forbidden, outdated
from campaigns.writes.unit_of_work import Act


def _member(act: Act, member_id: UUID) -> Member:
    member = act.campaign.members.filter(pk=member_id, has_left=False).first()
    if member is None:
        raise outdated("That player is not in this campaign.")
    return member


def _require_free_name(act: Act, name: str, but: Member | None = None) -> None:
    others = (each for each in act.campaign.members.filter(has_left=False) if each != but)
    if any(each.name.casefold() == name.casefold() for each in others):
        raise Refusal(f"This campaign already has a player called {name}.", field="name")


def _require_another_organiser(act: Act, member: Member) -> None:
    organisers = act.campaign.members.filter(is_organiser=True, user__is_active=True)
    if member.is_organiser and not organisers.exclude(pk=member.pk).exists():
        raise Refusal("A campaign always has an organiser. Hand it over to another player first.")


def add_player(act: Act, name: str) -> Member:
    """A player with no account, for whom organisers act."""
    act.require_organiser("add a player")
    _require_free_name(act, name)
    act.log(Kind.PEOPLE, f"{name} was added to the campaign.")
    return Member.objects.create(campaign=act.campaign, name=name)


def rename(act: Act, member: UUID, name: str) -> None:
    player = _member(act, member)
    if player != act.member:
        act.require_organiser("rename another player")
    if name != player.name:
        _require_free_name(act, name, but=player)
        act.log(Kind.PEOPLE, f"{player} is now called {name}.")
        player.name = name
        player.save(update_fields=["name"])


def set_role(act: Act, member: UUID, is_organiser: bool) -> None:
    act.require_organiser("choose the organisers")
    player = _member(act, member)
    if is_organiser and player.user_id is None:
        raise Refusal(f"{player} needs an account to be an organiser.")
    if not is_organiser:
        _require_another_organiser(act, player)
    if player.is_organiser != is_organiser:
        player.is_organiser = is_organiser
        player.save(update_fields=["is_organiser"])
        act.log(Kind.PEOPLE, f"{player} is {'now' if is_organiser else 'no longer'} an organiser.")


def hand_over(act: Act, member: UUID) -> None:
    """Make another player an organiser, and stay on as a player."""
    if member == act.member.pk:
        raise Refusal("Choose another player to hand the campaign to.")
    set_role(act, member, is_organiser=True)
    heir = _member(act, member)
    act.confirm(f"{heir} will organise this campaign, and you will be a player.", "Hand it over")
    set_role(act, act.member.pk, is_organiser=False)
    act.summary = f"Handed the campaign over to {heir}."


def leave(act: Act) -> None:
    _require_another_organiser(act, act.member)
    act.confirm(
        f"You will no longer see {act.campaign}. What you played stays in it, and an organiser "
        "can invite you back.",
        "Leave",
    )
    _vacate(act, act.member)
    act.log(Kind.PEOPLE, f"{act.member} left the campaign.")


def remove(act: Act, member: UUID) -> None:
    act.require_organiser("remove a player")
    player = _member(act, member)
    if player == act.member:
        raise forbidden("To remove yourself, leave the campaign.")
    # Whoever has joined may still hold the link, and could walk straight back in.
    known = open_invitations(act.campaign).filter(member=None)
    closes_door = player.user_id is not None and known.exists()
    warning = f"{player} will be out of the campaign. What they played stays in it."
    act.confirm(warning + (" Open invitations will be revoked." if closes_door else ""), "Remove")
    if closes_door:
        withdraw(known)
    _vacate(act, player)
    act.log(Kind.PEOPLE, f"{player} was removed from the campaign.")


def _vacate(act: Act, member: Member) -> None:
    withdraw(open_invitations(act.campaign).filter(member=member))
    Member.objects.filter(pk=member.pk).update(user=None, is_organiser=False, has_left=True)


def give_band(act: Act, band: UUID, member: UUID) -> None:
    """Unlike the rest this changes play data, so it can be undone."""
    act.require_organiser(f"give {with_article(act.system.band_word)} to another player")
    given, player = act.get(Band, band, "owner"), _member(act, member)
    if given.owner == player:
        raise Refusal(f"{given} already belongs to {player}.", field="member")
    act.act_for(given)
    if given.owner.name.casefold() == player.name.casefold():
        act.log(Kind.NOTE, f"{given} was kept for {player}, and is now theirs.")
    else:
        act.log(Kind.NOTE, f"{given} passed from {given.owner} to {player}.")
    act.update(given, owner=player)
