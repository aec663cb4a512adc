from collections.abc import Iterator

from campaigns.models import Campaign
from campaigns.registry import Fault
from clans.invariants import INVARIANTS


def clan_faults(campaign: Campaign) -> Iterator[Fault]:
    for invariant in INVARIANTS:
        yield from invariant(campaign)
