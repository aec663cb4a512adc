from campaigns.models.chronicle import Action, Entry, Kind
from campaigns.models.entrance import Invitation, SiteSettings, SpectatorLink, WrongToken
from campaigns.models.frozen import FrozenTable
from campaigns.models.people import Campaign, Member, display_name
from campaigns.models.photos import Photo
from campaigns.models.play import Band, Game, LooseEnd, PlayModel, Roll, Side, Subject

__all__ = [
    "Action",
    "Band",
    "Campaign",
    "Entry",
    "FrozenTable",
    "Game",
    "Invitation",
    "Kind",
    "LooseEnd",
    "Member",
    "Photo",
    "PlayModel",
    "Roll",
    "Side",
    "SiteSettings",
    "SpectatorLink",
    "Subject",
    "WrongToken",
    "display_name",
]
