"""A game that has written no scribe of its own still brings bands in, and sends them out."""

from campaigns.bands.scribe import Scribe
from tests.bands.test_third_game import Salvage, cast  # noqa: F401
from tests.roster_files.driving import box, bring, corrections, csv_for, loaded, text_for

LIST = "Magpies\nAda (Thug): bow\n2 thieves\nCy (Archer) - dead\nHold: shields x2\nScrip: 70"


def test_it_is_brought_in_corrected_and_written_out(cast):  # noqa: F811
    bring(cast, LIST)
    corrections(cast).edit("Ada", has="bow, recovering").save(reason="Misread")
    text = text_for(cast)
    assert text.startswith("Magpies\nValue 65, with 70 Scrip unspent\n\nAda (Thug, value 25, Rec")
    for number, written in enumerate((text, csv_for(cast))):
        box(cast).paste(written).set(name=f"Copy {number}").save()
        assert text_for(cast, f"Copy {number}") == text.replace("Magpies", f"Copy {number}")


def test_one_line_of_its_own_gives_a_new_crew_its_money(cast, monkeypatch):  # noqa: F811
    class CrewScribe(Scribe):
        starting_money = "starting-gold"

    monkeypatch.setattr(Salvage, "scribe_class", CrewScribe)
    bring(cast, "Magpies\nAda (Thug): bow\n2 thieves")
    assert loaded(cast).balance == 500 - 3 * 20 - 5
