"""Whether the words around a row's effects are only a story.

Books tell the story first and give the rule last. So words that come before an effect may be any
statement that leaves clear whom it is about. Those that go on from it must all be known ones, and
a later sentence must not come back to it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tables.importing.english import cues, sequels, story_words
from tables.importing.english.clauses import Grammar
from tables.importing.english.findings import Branching, Deed, Finding, Shift, Spared

_FIGURES_FATES = ("die", "miss_game", "lose_items")
# "Win the bout" is a task, and what follows is its prize. "Only a scratch" is no order.
_AN_ORDER = re.compile(
    r"(?!(?:only|just|but|and|then|what|such|not|off|down|up|on|in|into|under|over|through|from|by"
    r"|against|among|at|to|with|as|after|like|you|he|she|they|it)\b)"
    r"\w+(?<!ed)(?<!ing)(?<![^s]s) (?:an?|the|your|his|her|their|one|two|all|any|some|him|it)\b",
    re.I,
)
_A_RESTRICTION = re.compile(
    r"^(?:for|during|according|only (?:the|those)|whoever|anyone|any|those|in an?)\b"
    r"|\b(?:victor|winner|loser|winning|losing|opponent|rival|killer|player)s?\b"
    r"|\bfor (?:an?|one|the) (?:hour|day|night|week|month|season|winter|year)\b",
    re.I,
)
_A_SUBJECT = re.compile(r"(?:an?|the|your|his|her) ", re.I)
_A_POSSESSION = re.compile(r"(?:his|her|their|(?:the|this) \w+'s) (\S+(?: \S+)?)", re.I)


@dataclass
class Story:
    """The clauses in which no effect was recognised, and which sound like no rule."""

    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # Later sentences that hold no effect at all.
    sequel: list[str] = field(default_factory=list)
    # Whether the first effect names whom it is about, as "the model dies" does and "he dies" not.
    names_its_subject: bool = False

    def open_with(self, grammar: Grammar, title: str, mark: str) -> None:
        """ "Cheat the Reaper" is a name. "Win the bout" and "A thrall falls in." say more."""
        words = title.split()
        if len(words) < 3 or not words[-1].islower():
            return
        is_a_sentence = len(words) > (3 if mark == "." else 5) and _A_SUBJECT.match(title)
        if is_a_sentence or _sets_terms(grammar, title):
            self.before.insert(0, title)


def is_only_a_story(grammar: Grammar, story: Story, findings: Sequence[Finding]) -> bool:
    if not is_known(grammar, " ".join(story.after), findings):
        return False
    for words in story.sequel:
        if sequels.may_change(words, findings) and not is_known(grammar, words, findings):
            return False
    if any(_sets_terms(grammar, clause) for clause in story.before):
        return False
    if is_known(grammar, " ".join(story.before), findings):
        return True
    if all(isinstance(each, Spared) for each in findings):
        return any(isinstance(each, Spared) and each.is_emphatic for each in findings)
    is_about_the_figure = _is_about_the_figure(grammar, story.before)
    if any(map(_befalls_the_figure, findings)):
        return story.names_its_subject or is_about_the_figure
    # After unknown words, a bare sum may be a price, and a tale of the figure may be its fate.
    is_bare = any(isinstance(each, Deed) and each.is_implied for each in findings)
    # And a payment beside a gain may be a bargain that the player can refuse.
    is_a_trade = len({each.is_a_payment for each in findings if isinstance(each, Deed)}) > 1
    return not (is_bare or is_a_trade) and (story.names_its_subject or not is_about_the_figure)


def is_known(grammar: Grammar, words: str, findings: Sequence[Finding]) -> bool:
    """Whether every word is one that may follow these effects without changing them."""
    rest = grammar.without_figure_and_band(cues.STORY.sub("", words))
    if not rest.strip():
        return True
    return story_words.are_all_among(rest, _harmless_after(grammar, findings))


def _harmless_after(grammar: Grammar, findings: Sequence[Finding]) -> frozenset[str]:
    kinds = {each.kind for each in findings if isinstance(each, Deed)}
    has_shifts = any(isinstance(each, Shift) for each in findings)
    known = story_words.ANYWHERE
    if kinds - set(_FIGURES_FATES):
        known |= story_words.WINNINGS
    if not kinds or any(isinstance(f, Spared) or _befalls_the_figure(f) for f in findings):
        known |= story_words.HARM
    if "die" in kinds:
        own_words = " ".join(grammar.lexicon.terms.idiom.deaths).lower().split()
        return known | story_words.DEATH | set(own_words)
    if has_shifts:
        return known | story_words.LASTING
    is_passing = "miss_game" in kinds or not kinds or any(isinstance(f, Spared) for f in findings)
    return known | story_words.MENDING if is_passing and "lose_items" not in kinds else known


def _befalls_the_figure(finding: Finding) -> bool:
    if isinstance(finding, Branching):
        return any(_befalls_the_figure(f) for each in finding.readings for f in each.sure)
    if isinstance(finding, Deed):
        return finding.kind in _FIGURES_FATES or "injur" in finding.data.get("table", "")
    return isinstance(finding, Shift)


def _sets_terms(grammar: Grammar, clause: str) -> bool:
    """Whether it says what must be done first, or when and for whom the row holds."""
    is_restricted = _A_RESTRICTION.search(clause) or grammar.opens_with_many(clause)
    return bool(is_restricted or _AN_ORDER.match(clause))


def _is_about_the_figure(grammar: Grammar, clauses: list[str]) -> bool:
    """ "His leg" is the figure. "His brother" is someone else, who may be the next "he"."""
    is_mentioned = False
    for clause in clauses:
        opening = _A_POSSESSION.match(clause)
        if opening and not _is_of_the_body(opening[1]):
            return False
        is_mentioned |= grammar.mentions_the_figure(clause) or bool(re.match("(?i)s?he ", clause))
        is_mentioned |= any(map(_is_of_the_body, _A_POSSESSION.findall(clause)))
    return is_mentioned


def _is_of_the_body(words: str) -> bool:
    known = story_words.HARM | story_words.LASTING
    return any(story_words.are_all_among(word, known) for word in words.split())
