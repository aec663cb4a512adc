"""The draft and the round tracker, as a part of a game's page."""

from campaigns.games.actions import may_change
from campaigns.models import Action, Game, Roll, Side
from campaigns.pages.forms import ThrowForm
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel
from campaigns.rolls.throws import RollRecord
from campaigns.wizard.display import Prompt
from encounters import forms, sheets
from encounters.actions import creatures, draft, rounds
from encounters.encounter import Encounter, seated_sides
from encounters.models import EncounterPool, Round
from encounters.rules.content import ARRIVAL_TABLE, DEPLOYMENT_TABLE
from encounters.rules.draft import ROLL_OFF, eligible, random_pick
from encounters.rules.rounds import ENTRY_TABLE, arrival_chance, chance_in_words, opposite
from tables.engine.resolve import METHODS

VERBS = {
    "pool_begin": Verb(draft.begin_draft, forms.TableForm),
    "pool_table": Verb(draft.change_table, forms.TableForm),
    "pool_roll_off": Verb(draft.roll_off, ThrowForm),
    "pool_pick": Verb(draft.pick, forms.PickForm),
    "pool_fill": Verb(draft.fill_at_random, ThrowForm),
    "pool_reuse": Verb(draft.reuse_pool, forms.ReuseForm),
    "round_roller": Verb(rounds.name_roller, forms.RollerForm),
    "round_roll": Verb(rounds.roll_hq, ThrowForm),
    "round_end": Verb(rounds.end_round),
    "creature_hp": Verb(creatures.change_hp, forms.HpForm, is_counter=True),
    "creature_destroy": Verb(creatures.destroy, forms.DestroyForm),
    "creature_remove": Verb(creatures.remove_from_play, forms.CreatureForm),
}
_BEGIN_A_ROUND = ("pool_pick", "pool_fill", "pool_reuse", "round_end")
_ROLL_LABELS = {
    ARRIVAL_TABLE: "Roll the HQ Phase",
    ENTRY_TABLE: "Roll for the creature",
    DEPLOYMENT_TABLE: "Roll for its place",
}


def draw(page: Page, game: Game) -> Context | None:
    pool = EncounterPool.objects.filter(game=game).first()
    if pool is None and game.ended:
        return None
    if pool is None:
        sides = seated_sides(game.pk)
        return _table_form(page, "pool_begin", sides, 0) if _can_act(page, game, sides) else None
    encounter = Encounter(pool, page.access.campaign.rules)
    context = {"pool": pool, "slots": sheets.slots(encounter)}
    if game.ended:
        return context
    stage = _round(page, encounter, encounter.round) if encounter.round else _draft(page, encounter)
    shared = Action.objects.filter(game=game, band=None, undone_by=None)
    return {
        **context,
        **stage,
        "can_act": _can_act(page, game, list(encounter.sides.values())),
        "last_action": shared.only("summary").last(),
    }


def _can_act(page: Page, game: Game, sides: list[Side]) -> bool:
    access = page.access
    if access.member is None or not access.can_play:
        return False
    # The sides are at hand, so the game's own players cost no further query.
    return any(access.owns(side.band) for side in sides) or may_change(access.member, game)


def _table_form(page: Page, verb: str, sides: list[Side], water_share: int) -> Context:
    form = page.form(verb, initial={"water_share": water_share})
    typed = form["seating"].value() or []
    seats = typed if len(typed) == len(sides) else [str(side.pk) for side in sides]
    needed = page.access.campaign.rules.number("water-share")
    form.fields["water_share"].help_text = f"Water creatures need {needed}% or more."
    return {"table_verb": verb, "table_form": form, "sides": sides, "seats": seats}


def _draft(page: Page, encounter: Encounter) -> Context:
    pool, sides = encounter.pool, encounter.sides
    context = {
        **_table_form(page, "pool_table", list(sides.values()), pool.water_share),
        "dice": [(sides[die.side], die.roll) for die in pool.roll_off_dice if die.side in sides],
        "next_entry": len(encounter.entries) + 1,
        "earlier_pools": [] if encounter.entries else sheets.earlier_pools(encounter),
    }
    if creatures := eligible(encounter.rules, pool.water_share):
        context["fill_prompt"] = Prompt.of(random_pick(creatures))
    if picker := encounter.picker:
        return context | {"picker": picker, "offers": sheets.offers(encounter)}
    roll_off = encounter.roll_off
    return context | {
        "prompt": Prompt.of(ROLL_OFF),
        "due": [sides[side] for side in roll_off.due],
        "is_tie_break": roll_off.is_tie_break,
    }


def _round(page: Page, encounter: Encounter, current: Round) -> Context:
    sides, roller = list(encounter.sides.values()), encounter.roller(page.access.member)
    context = {
        "round": current,
        # Takes whoever began the round back up to its button, and leaves the others where they are.
        "has_just_begun": page.request.POST.get("do") in _BEGIN_A_ROUND,
        "sides": sides,
        "roller": roller,
        "opposite": opposite(sides, roller),
        "rolls": [_made(record) for record in current.rolls],
        "newcomers": [each for each in encounter.arrivals if each.round_id == current.pk],
        "on_table": [(each, sheets.foes_by_side(encounter, each)) for each in encounter.on_table],
    }
    if waiting := current.waiting:
        pending = waiting[0]
        context["prompt"] = Prompt.of(pending, encounter.taken)
        context["roll_label"] = _ROLL_LABELS.get(pending.table.slug, f"Roll {pending.table.name}")
        if not current.rolls_data:
            context["chance"] = chance_in_words(arrival_chance(pending))
    return context


def _made(record: RollRecord) -> Context:
    """A roll as `components/made_roll.html` takes it."""
    why = record.reroll_reason
    roll = {"status": Roll.Status.SET_ASIDE, "outcome": [why]} if why else {}
    return {"record": record, "how": METHODS[record.method], "roll": roll}


PANEL = Panel("encounters/panel.html", draw, VERBS)
