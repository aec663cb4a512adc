"""An organiser's changes to the game. Like any change to the rules, they are outside undo."""

from collections.abc import Iterable, Sequence

from campaigns.house_rules.actions import change_rules
from campaigns.models import Kind
from campaigns.words import counted
from campaigns.writes.refusals import Refusal, outdated
from campaigns.writes.unit_of_work import Act
from skirmish.reading.entries import identity
from skirmish.rules.content import Profile, Ware
from skirmish.rules.game import GameRules
from skirmish.rules.outline import FIXED_SLUGS, MOST_STEPS, ONCE_ONLY, Doing, StepRule
from skirmish.rules.slugs import free_slug
from skirmish.rules.wording import STEP_KINDS
from tables import editing
from tables.engine.pack import MOST_DEFINITIONS, Contents
from tables.pieces import Key, Piece, key_of, pieces_of


def save(act: Act, what: str, pieces: Iterable[Piece], removed: Sequence[Key] = ()) -> None:
    """`what` names the part, for the chronicle."""
    act.require_organiser("change the rules")
    present = pieces_of(act.rules)
    own = {key_of(piece) for piece in editing.own_pieces(act.campaign.rule_set)[0]}
    changed = [p for p in pieces if key_of(p) not in own or present.get(key_of(p)) != p]
    if not (changed or removed):
        act.log(Kind.RULES, f"Kept the game's {what} as before.", quiet=True)
        act.summary = f"Saved the game's {what}."
        return
    try:
        change_rules(act, f"Saved the game's {what}.", changed, removed)
    except Refusal as refusal:
        if removed and refusal.details:
            advice = "A table still uses what you removed. Change these rows first."
            raise Refusal(advice, details=refusal.details) from refusal
        raise


def start_from(act: Act, pack: Contents) -> None:
    """Put a whole game in place of the present one."""
    act.require_organiser("change the rules")
    rule_set = act.campaign.rule_set
    own = [key_of(piece) for piece in editing.own_pieces(rule_set)[0]]
    usual = editing.originals(rule_set)
    pieces = {**{key: usual[key] for key in own if key in usual}, **pack.pieces}
    name = pieces["words", "words"].name
    removed = [key for key in own if key not in pieces]
    change_rules(act, f"The campaign now plays {name}.", pieces.values(), removed)
    if own:
        warning = (
            f"This replaces the whole game as it is set up. {act.system.band_plural.capitalize()}"
        )
        act.confirm(f"{warning} keep all that they have.", f"Play {name}")


def add_entries(act: Act, entries: Sequence[Profile | Ware]) -> None:
    """Each takes the place of any with its name."""
    game = GameRules(act.rules)
    present: list[Profile | Ware] = [*game.profiles, *game.gear, *game.skills]
    slugs = {identity(each): each.slug for each in present}
    used = {slug for _, slug in act.rules.definitions}
    pieces, replaced = [], 0
    for entry in entries:
        replaced += identity(entry) in slugs
        slug = slugs.get(identity(entry)) or free_slug(entry.name, used)
        used.add(slug)
        pieces.append(entry.model_copy(update={"slug": slug}))
    added = len(pieces) - replaced
    if len(act.rules.definitions) + added > MOST_DEFINITIONS:
        raise Refusal(f"A game can have up to {MOST_DEFINITIONS:,} types, items and skills.")
    what = pieces[0].name if len(pieces) == 1 else counted(len(pieces), "entry", "entries")
    of_them = f", {replaced} in place of an earlier one" if replaced and len(pieces) > 1 else ""
    change_rules(act, f"Added {what} to the rules{of_them}.", pieces)


def change_entry(act: Act, old: Profile | Ware, entry: Profile | Ware) -> None:
    """It keeps its slug, by which tables know it."""
    if key_of(old) not in act.rules.definitions:
        raise outdated(f"{old.name} is no longer in the rules.")
    slug = old.slug
    if entry.kind != old.kind:
        slug = free_slug(entry.name, {slug for _, slug in act.rules.definitions})
    changed = entry.model_copy(update={"slug": slug})
    removed = [key_of(old)] if entry.kind != old.kind else []
    change_rules(act, f"Changed {entry.name}.", [changed], removed)


# The post-game. One that is under way keeps the steps that it began with.


def add_step(act: Act, does: Doing) -> StepRule:
    steps = list(GameRules(act.rules).post_game.steps)
    if len(steps) >= MOST_STEPS:
        raise Refusal(f"A post-game can have up to {MOST_STEPS} steps.")
    if does in ONCE_ONLY and any(step.does == does for step in steps):
        raise Refusal("The post-game has that step already.")
    slug = FIXED_SLUGS.get(does) or free_slug(does, {step.slug for step in steps})
    added = StepRule(slug=slug, does=does, title=STEP_KINDS[does][0])
    # Spending usually comes last.
    steps.insert(len(steps) - (steps[-1].does == "spend"), added)
    _save_steps(act, steps, f"Added the {added.title} step to the post-game.")
    return added


def change_step(act: Act, step: StepRule) -> None:
    steps, place = _find_step(act, step.slug)
    steps[place] = step
    _save_steps(act, steps, f"Changed the {step.title} step of the post-game.")


def move_step_up(act: Act, step: str) -> None:
    steps, place = _find_step(act, step)
    if place < 2:
        raise Refusal("The result is always marked first.")
    steps.insert(place - 1, steps.pop(place))
    _save_steps(act, steps, f"{steps[place - 1].title} now comes before {steps[place].title}.")


def remove_step(act: Act, step: str) -> None:
    steps, place = _find_step(act, step)
    if place == 0:
        raise Refusal("The result is always marked first.")
    removed = steps.pop(place)
    _save_steps(act, steps, f"Took the {removed.title} step out of the post-game.")


def _find_step(act: Act, slug: str) -> tuple[list[StepRule], int]:
    act.require_organiser("change the rules")
    steps = list(GameRules(act.rules).post_game.steps)
    for place, step in enumerate(steps):
        if step.slug == slug:
            return steps, place
    raise outdated("The post-game no longer has that step.")


def _save_steps(act: Act, steps: Sequence[StepRule], text: str) -> None:
    post_game = GameRules(act.rules).post_game
    change_rules(act, text, [post_game.model_copy(update={"steps": tuple(steps)})])
