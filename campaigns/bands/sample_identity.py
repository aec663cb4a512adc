"""Give a sample band its motto, lore and photos, through the real actions."""

from collections.abc import Sequence

from campaigns.bands.actions.identity import set_identity, set_photo
from campaigns.bands.models import BaseFigure
from campaigns.models import Band
from campaigns.writes.sample_player import SamplePlayer
from campaigns.writes.unit_of_work import Act


def dress(
    player: SamplePlayer,
    band: Band,
    identity: tuple[str, str, str],
    figures: Sequence[BaseFigure],
    hooded: int = 0,
) -> None:
    """`identity` is an emblem, a motto and some lore. The first `hooded` figures wear robes."""
    from campaigns.bands.sample_pictures import LOOKS, miniature

    def take_photos(act: Act) -> None:
        for place, figure in enumerate(figures):
            photo = miniature(band.shield.paint, place % LOOKS, is_hooded=place < hooded)
            set_photo(act, band.pk, figure.pk, photo)

    player.do(set_identity, band.pk, band.colour, band.pattern, *identity)
    player.do(take_photos)
