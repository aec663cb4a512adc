"""A prepared query gives what the same queryset gives."""

from uuid import uuid4

import pytest
from django.core.exceptions import ObjectDoesNotExist

from campaigns.models import Band, Member
from campaigns.models.lookups import reload, row_of, rows_of
from campaigns.models.prepared import prepared
from tests.clans.playing import Playing
from tests.people.racing import at_once


def test_each_call_has_its_own_values_and_the_sql_is_written_once(cast):
    built = []

    @prepared
    def names(campaign, least):
        built.append(True)
        rows = Member.objects.filter(campaign=campaign, name__gte=least, has_left=False)
        return rows.values_list("name", flat=True)

    assert names(campaign=cast.campaign_id, least="a") == ["olga", "owen", "tove"]
    assert names(campaign=cast.campaign_id, least="ow") == ["owen", "tove"]
    assert names(campaign=uuid4(), least="a") == []
    assert names(campaign=cast.campaign_id, least="a' OR 1 --") == ["olga", "owen", "tove"]
    assert len(built) == 1


def test_rows_are_read_afresh_with_their_related_rows(cast, django_assert_num_queries):
    band = Playing(cast.owner).band
    assert reload(band, "owner").name == "Frost Ravens"
    Member.objects.filter(pk=band.owner_id).update(name="Åsa")
    with django_assert_num_queries(1):
        assert reload(band, "owner").owner.name == "Åsa"


def test_a_lookup_takes_whatever_a_filter_takes(cast):
    band = Playing(cast.owner).band
    for key in (band.pk, str(band.pk), band.pk.hex):
        assert row_of(Band, pk=key) == band
    assert rows_of(Band, owner=cast.owner.member, retired=False) == [band]
    assert rows_of(Band, retired=True) == []
    assert rows_of(Band, name__in=["Frost Ravens"]) == [band]
    assert rows_of(Member, user=None) == []
    with pytest.raises(ObjectDoesNotExist):
        reload(Band(pk=uuid4()))


@pytest.mark.django_db(transaction=True)
def test_threads_do_not_see_each_others_values(cast):
    def look_up(member):
        return lambda: {row_of(Member, pk=member.pk).name for _ in range(50)}

    found = at_once(look_up(cast.owner.member), look_up(cast.teammate.member))
    assert sorted(map(sorted, found)) == [["owen"], ["tove"]]
