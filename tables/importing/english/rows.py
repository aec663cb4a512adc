"""A whole row: its title, its sentences, and the checks that need all of them."""

import re
from collections.abc import Sequence
from functools import partial

from tables.importing.english import cues
from tables.importing.english.branches import choice, small_roll
from tables.importing.english.clauses import Grammar
from tables.importing.english.findings import (
    Branching,
    Deed,
    Finding,
    Limit,
    Reading,
    Shift,
    Spared,
    has_an_outcome,
    is_a,
)
from tables.importing.english.lexicon import simple, tidy
from tables.importing.english.sentences import Passage, parse, split_sentences
from tables.importing.english.stories import Story, is_known, is_only_a_story

_TITLE = re.compile(r"([^\W\d][^\d:.!?;(]{0,60}?)(?:[:.!]+ | - | (?=\())(?=\S)")
_NO_NAME = re.compile(
    r"^(?:he|she|they|you|roll|cannot|can't|can|must|may|loses?|gains?|pays?|no longer|always"
    r"|retires?|counts|immune|subject|hates|becomes|causes"
    r"|(?:broken|ruined) (?:weapon|shield|armou?r))\b"
    r"|\w (?:is|are|has|must|may)\b",
    re.I,
)
_LONGEST_TITLE = 6
# No book's row is as long as this, and reading one would be slow.
MOST_CLAUSES = 40
_CLAUSE_MARK = re.compile(r"[,;:.(/+]| -|\b(?:and|or|but|then|on an?)\b")
# A book's bold name loses its full stop in a copy: "Dead The fighter has gone".
_RUN_ON = re.compile(
    r"(?<=[a-z]) (?=(?:The|This|He|She|They|His|Her|Roll|Remove|Reduce|Miss(?:es)?|Must|No) [a-z])"
)


def read_row(grammar: Grammar, label: str, note: str = "") -> Reading:
    parts = [tidy(part) for part in (label, note) if part.strip()]
    text = " ".join(part if part[-1] in ".!?:" else f"{part}." for part in parts)
    text = re.sub(r"\b(min|p|pg)\. ", r"\1 ", _RUN_ON.sub(". ", text), flags=re.I)
    text = re.sub(r" ?\((?:see|p|pg|page) [^()]{0,60}\)", "", text, flags=re.I)
    if len(_CLAUSE_MARK.findall(text)) > MOST_CLAUSES:
        return Reading(unread=[text])
    return _read(grammar, text, may_branch=True)


def _read(grammar: Grammar, text: str, *, may_branch: bool = False) -> Reading:
    rolled = small_roll(text, partial(_read_result, grammar)) if may_branch else None
    title, body = _titled(grammar, rolled[0] + "…" if rolled else text)
    passage = Passage(grammar)
    if re.search(r"\bit\b", body, re.I) and not grammar.mentions_the_figure(text):
        # With no figure named, "it" is more likely a thing or a beast.
        passage.pronouns_are_ours = not re.search(r"(?:^|[.:,] )it (?!is )", body, re.I)
    for sentence in split_sentences(body.removesuffix("…")):
        chosen = choice(sentence, partial(_read_side, grammar))
        if chosen and not passage.is_conditional and passage.pronouns_are_ours:
            passage.reading.sure.append(chosen)
        else:
            passage.read(sentence)
    reading = passage.reading
    if rolled:
        _add_roll(passage, rolled[1], text[len(rolled[0]) :])
    reading.title = title
    if not _is_an_outcome(grammar, title):
        passage.story.open_with(grammar, title, text[len(title) :][:1])
    elif not has_an_outcome(reading.sure):
        # The title is the effect, so all the story comes after it.
        passage.story = Story(after=passage.story.after, sequel=passage.story.before)
    _add_title(grammar, reading, text)
    _check_whole(reading, text, passage)
    if reading.sure and not is_only_a_story(grammar, passage.story, reading.sure):
        reading.likely = [] if reading.unread else reading.sure
        reading.doubt(text)
    return reading


def _is_an_outcome(grammar: Grammar, title: str) -> bool:
    said = parse(grammar, title)
    return has_an_outcome(said.findings) and not said.loose


def _read_result(grammar: Grammar, words: str) -> Reading:
    reading = _read(grammar, words)
    reading.words = words
    return reading


def _read_side(grammar: Grammar, words: str) -> Reading:
    sentence = parse(grammar, words)
    is_plain = not (sentence.loose or sentence.is_partial)
    is_plain &= is_known(grammar, " ".join(sentence.story.after), sentence.findings)
    return Reading(sentence.findings, unread=[] if is_plain else [words], words=words)


def _titled(grammar: Grammar, text: str) -> tuple[str, str]:
    """The row's name, if it starts with one, and the rest."""
    match = _TITLE.match(text)
    if match is None or len(match[1].split()) > _LONGEST_TITLE:
        return "", text
    title, lexicon = match[1].strip(), grammar.lexicon
    is_a_label = simple(title) in lexicon.stats or simple(title) in lexicon.counted
    is_a_label |= simple(text) in lexicon.things
    is_a_sentence = _NO_NAME.search(title)
    said = parse(grammar, title)
    if said.findings and (said.loose or text[match.end()] == "("):
        return "", text
    has_a_choice = choice(title, partial(_read_side, grammar))
    if is_a_label or is_a_sentence or has_a_choice or cues.TITLE_RULE.search(title):
        return "", text
    return title, text[match.end() :]


def _add_roll(passage: Passage, roll: Branching, words: str) -> None:
    reading = passage.reading
    is_certain = not (passage.is_conditional or reading.unread)
    if is_certain and all(each.is_whole for each in roll.readings):
        reading.sure.append(roll)
    else:
        reading.doubtful.insert(0, roll)
        reading.unread.append(words)


def _add_title(grammar: Grammar, reading: Reading, text: str) -> None:
    """A title may be the effect ("Dead"), or only a name for what the rest says in full."""
    sentence = parse(grammar, reading.title)
    named = [] if sentence.loose else sentence.findings
    does_something = any(not isinstance(each, Spared) for each in reading.sure)
    if not named:
        if cues.TITLE_THAT_RULES.search(reading.title) and not (does_something or reading.unread):
            reading.doubt(text)
        return
    is_only_named = all(isinstance(each, Deed) and each.is_implied for each in named)
    branches = any(isinstance(each, Branching) for each in reading.sure)
    # The rest of the row decides whether the figure really dies, or really gains what is named.
    if branches and (is_only_named or is_a(named[0], "die")):
        return
    if is_only_named and reading.sure and not does_something and not is_a(named[0], "roll_on"):
        return
    if cues.TAKING_BACK.search(" ".join(reading.unread)) or reading.doubtful:
        reading.doubtful += named
    elif not (does_something and is_only_named):
        reading.sure[:0] = named
    elif not all(_is_said_in_full(each, reading.sure) for each in named):
        reading.doubtful += named
        reading.unread.append(reading.title)


def _is_said_in_full(named: Finding, others: list[Finding]) -> bool:
    """Whether other words of the row give what this only names, perhaps with its amount."""
    if not isinstance(named, Deed):
        return False
    identity = {k: v for k, v in named.data.items() if k not in ("times", "count", "amount")}
    for other in others:
        if isinstance(other, Shift) and other.is_worse and "injur" in identity.get("table", ""):
            return True
        if not isinstance(other, Deed) or other is named or "amount" in named.data:
            continue
        is_another_roll = other.is_implied and named.kind == "roll_on"
        if identity.items() <= other.data.items() and not is_another_roll:
            return True
    return False


def _check_whole(reading: Reading, text: str, passage: Passage) -> None:
    """Drop what is said twice, and doubt a row that contradicts itself."""
    for named in _implied(reading):
        if _is_said_in_full(named, reading.sure):
            reading.sure = [each for each in reading.sure if each is not named]
    deeds = [each for each in reading.sure if not isinstance(each, Spared | Limit)]
    if not deeds:
        if not _is_plainly_nothing(reading, passage):
            reading.sure, reading.unread = [], reading.unread or [text]
            for clause in (*passage.story.before, *passage.story.after):
                reading.doubtful += passage.grammar.mentions(clause)
    elif _may_be_a_price(reading, text):
        prices = [each.as_a_payment() for each in _implied(reading) if "amount" in each.data]
        reading.doubt(text)
        reading.doubtful[:0] = prices
    elif (
        _is_a_things_bonus(reading)
        or _is_an_unsure_death(reading, text)
        or _is_contradicted(reading, deeds)
    ):
        reading.doubt(text)
    reading.unread = [words for words in reading.unread if words]


def _implied(reading: Reading) -> list[Deed]:
    return [each for each in reading.sure if isinstance(each, Deed) and each.is_implied]


def _is_plainly_nothing(reading: Reading, passage: Passage) -> bool:
    spared = [each for each in reading.sure if isinstance(each, Spared)]
    if reading.unread or passage.has_a_catch or not spared:
        return False
    return not passage.has_trailing_story or any(each.is_emphatic for each in spared)


def _may_be_a_price(reading: Reading, text: str) -> bool:
    """A bare sum or item is a gain, unless the row speaks of paying or losing."""
    is_bare = any(each.kind not in ("die", "roll_on") for each in _implied(reading))
    return is_bare and bool(cues.PAYMENT.search(text))


def _is_a_things_bonus(reading: Reading) -> bool:
    has_a_bonus = any(isinstance(each, Shift) and not each.is_worse for each in reading.sure)
    return has_a_bonus and bool(cues.A_THING.search(reading.title))


def _is_an_unsure_death(reading: Reading, text: str) -> bool:
    if not any(is_a(each, "die") for each in reading.sure):
        return False
    for each in reading.sure:
        # The dead gain no injuries and miss no games, so the row is about more than one figure.
        lives_on = isinstance(each, Shift) or is_a(each, "miss_game")
        if lives_on or (isinstance(each, Spared) and not each.from_kind):
            return True
    is_only_removed = any(each.kind == "die" for each in _implied(reading))
    return bool(cues.SURVIVAL.search(text) or (is_only_removed and cues.DEPARTURE.search(text)))


def _is_contradicted(reading: Reading, deeds: Sequence[Finding]) -> bool:
    kinds = {each.kind for each in deeds if isinstance(each, Deed)}
    if any(isinstance(each, Spared) and each.from_kind in kinds for each in reading.sure):
        return True
    # Rolling again sets the whole row aside, so it must be all that the row says.
    if "roll_again" in kinds and (len(deeds) > 1 or reading.unread):
        return True
    # Neither can be put right by hand afterwards, if the rest of the row changes it.
    return bool(kinds & {"die", "roll_on"} and cues.CONDITION.search(" ".join(reading.unread)))
