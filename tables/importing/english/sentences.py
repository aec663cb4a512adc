"""Sentences, clause by clause. A condition casts doubt on all that follows it."""

import re
from dataclasses import dataclass, field

from tables.importing.english import cues
from tables.importing.english.clauses import BETWEEN, Clause, Grammar, end_of_clause
from tables.importing.english.findings import (
    Deed,
    Finding,
    Reading,
    Shift,
    Spared,
    has_an_outcome,
    is_a,
)
from tables.importing.english.phrases import Way
from tables.importing.english.stories import Story

_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=[.!?]\)) ")
_FRESH_START = re.compile(r"[:;(]| - ")
_STARTS_WITH_ANOTHER = re.compile(rf"(?:\w+ ){{0,2}}(?:{cues.SOMEONE_ELSE})\b", re.I)
_HAS_ANOTHER_SUBJECT = re.compile(r"(?:the|an?|his|her|their|your|one|all|any|some) ", re.I)
_ITEM_OF_A_LIST = re.compile(r"(?:an?|his|her|their|one|two|some|all)(?: [\w'-]+){1,3}", re.I)
_TACKED_ON = re.compile(r"[,(] ?$|but")
_WHO_IT_IS_FOR = re.compile(
    r"(?!(?:effects?|results?|rules?|notes?|outcome|penalty|description|details?):)(\w+): ", re.I
)
_STARTS_WITH_A_NAME = re.compile(r"(?:The|An?|Your) [A-Z]\w+(?<!s) ")
_A_FURTHER_RULE = re.compile(
    r"(?:cannot|can no longer|may (?:not|never)|must|gains?|loses?|broken|ruined) ", re.I
)
_BODY = re.compile(
    r"\b(?:arm|leg|hand|eye|head|skull|knee|foot|rib|chest|back|mind|wound|injur|blow|bone|scar)",
    re.I,
)


def split_sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


@dataclass
class Sentence:
    text: str
    findings: list[Finding] = field(default_factory=list)
    doubtful: list[Finding] = field(default_factory=list)
    # The clauses in which no effect was recognised.
    loose: list[str] = field(default_factory=list)
    # Those clauses again, and the ends of the others, by their side of the first effect.
    story: Story = field(default_factory=Story)
    # Some of it is known to be left undone.
    is_partial: bool = False
    # Its last words follow a "but", and were not understood.
    ends_in_a_catch: bool = False
    # Words that were not understood hang on an effect, in brackets or after a comma.
    has_an_aside: bool = False

    @property
    def has_effects(self) -> bool:
        return any(not isinstance(each, Spared) for each in self.findings)

    @property
    def is_a_bare_list(self) -> bool:
        """With no verb, whatever follows "20 coins and" is another prize."""
        return any(isinstance(f, Deed) and f.is_implied and f.kind != "die" for f in self.findings)

    @property
    def rest(self) -> str:
        """The loose words, without those that are known to be only a story."""
        return cues.STORY.sub("", ", ".join(self.loose))


def parse(
    grammar: Grammar, text: str, *, way: Way = "", pronouns_are_ours: bool = True
) -> Sentence:
    """`way` is for a sentence that goes on with another's list."""
    sentence, start = Sentence(text), 0
    # The last clause that was not understood, if a list could be going on from it.
    before = ""
    while (between := BETWEEN.match(text, start)) and between.end() < len(text):
        start = between.end()
        if _FRESH_START.search(between[0]):
            way, before = "", before if cues.OTHERS.fullmatch(before) else ""
        clause = grammar.clause_at(text, start, way)
        if clause is None:
            end = end_of_clause(text, start)
            words = text[start:end].strip()
            sentence.loose.append(words)
            story = sentence.story
            (story.after if has_an_outcome(sentence.findings) else story.before).append(words)
            is_listed = way and _ITEM_OF_A_LIST.fullmatch(words)
            sentence.is_partial |= bool(is_listed) or sentence.is_a_bare_list
            is_tacked_on = sentence.has_effects and bool(_TACKED_ON.search(between[0]))
            sentence.has_an_aside |= is_tacked_on and bool(cues.STORY.sub("", words))
            sentence.ends_in_a_catch |= bool(re.search(r"but|yet|though", between[0], re.I))
            way, before, start = "", words, end
            continue
        sentence.ends_in_a_catch = False
        is_ours = _is_ours(grammar, clause, before) and (
            pronouns_are_ours or clause.subject in ("figure", "band")
        )
        if not has_an_outcome(sentence.findings):
            said = text[start : clause.end - len(clause.story)]
            sentence.story.names_its_subject |= grammar.names_figure_or_band(said)
        if clause.story and not clause.leaves_something:
            sentence.story.after.append(clause.story.strip())
        (sentence.findings if is_ours else sentence.doubtful).extend(clause.findings)
        sentence.is_partial |= clause.leaves_something or not is_ours
        way, start = _way_after(clause, way), clause.end
        before = "" if is_ours else before
    return sentence


def _is_ours(grammar: Grammar, clause: Clause, before: str) -> bool:
    """A clause with no subject takes that of the one before: "His horse bolts and is killed"."""
    if not before or clause.subject in ("figure", "band"):
        return True
    is_about_another = bool(cues.OTHERS.search(before))
    if clause.subject:
        return not is_about_another or grammar.mentions_the_figure(before)
    if any(isinstance(each, Deed) and each.is_implied for each in clause.findings):
        return False
    if is_about_another and _STARTS_WITH_ANOTHER.match(before):
        return False
    is_about_us = grammar.mentions_the_figure(" ".join(before.split()[:2])) and "'s" not in before
    return not _HAS_ANOTHER_SUBJECT.match(before) or is_about_us or bool(_BODY.search(before))


def _way_after(clause: Clause, way: Way) -> Way:
    for finding in clause.findings:
        if isinstance(finding, Shift):
            return "lose" if str(finding.amount).startswith("-") else "gain"
        if isinstance(finding, Deed) and not finding.is_implied:
            if finding.is_a_payment or finding.kind in ("lose_items", "die", "miss_game"):
                return "lose"
            return "" if finding.kind.startswith("roll") else "gain"
    return way


class Passage:
    """Reads sentences in turn, remembering what the earlier ones have put in doubt."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.reading = grammar, Reading()
        self.is_conditional = False
        self.pronouns_are_ours = True
        # Story that came after the last finding, and may hold a rule in disguise.
        self.has_trailing_story = False
        self.has_a_catch = False
        self.story = Story()

    def read(self, text: str) -> None:
        sentence = parse(self.grammar, text, pronouns_are_ours=self.pronouns_are_ours)
        self._remember(sentence)
        is_limited = bool(cues.LIMIT.search(sentence.rest)) or self._is_qualified(sentence)
        # "Only a scratch" limits nothing. "For one game" does, wherever it stands.
        is_a_limit = is_limited and (sentence.has_effects or cues.A_TIME.search(sentence.rest))
        is_a_rule = is_a_limit or self.grammar.is_a_rule(sentence.rest)
        if self.is_conditional or is_a_rule or sentence.is_partial:
            self._leave_unread(sentence, is_hedged=self.is_conditional or is_limited)
        else:
            self._add_story(sentence)
            self.reading.sure += sentence.findings
            self.has_trailing_story = bool(sentence.loose) and not sentence.findings

    def _add_story(self, sentence: Sentence) -> None:
        story = sentence.story
        if has_an_outcome(self.reading.sure) and not sentence.findings:
            self.story.sequel.append(sentence.text)
        elif has_an_outcome(self.reading.sure):
            self.story.after += story.before
        else:
            self.story.before += story.before
            self.story.names_its_subject |= story.names_its_subject
        self.story.after += story.after

    def _stands_apart(self, sentence: Sentence) -> bool:
        """Of unread rules, only a further one for the figure is sure to change no other."""
        if sentence.findings:
            return True
        text, sure = sentence.text, self.reading.sure
        # After a gain, "they" may be the things that were gained.
        is_they = text.startswith("They ") and any(isinstance(each, Shift) for each in sure)
        is_a_further_rule = (
            is_they or self.grammar.has_the_figure_as_subject(text) or _A_FURTHER_RULE.match(text)
        )
        is_dead = any(is_a(each, "die") for each in sure)
        return bool(is_a_further_rule) and not (is_dead or cues.TAKING_BACK.search(sentence.rest))

    def _remember(self, sentence: Sentence) -> None:
        """What this sentence means for those after it."""
        text = sentence.text
        if sentence.loose and (_STARTS_WITH_ANOTHER.match(text) or _STARTS_WITH_A_NAME.match(text)):
            self.pronouns_are_ours = self.grammar.mentions_the_figure(text)
        self.is_conditional |= bool(cues.CONDITION.search(sentence.rest)) or text.endswith("?")
        self.has_a_catch |= sentence.ends_in_a_catch
        label = _WHO_IT_IS_FOR.match(text)
        if sentence.findings and label and label[1] in sentence.loose:
            # "Heroes: dead. Henchmen: unharmed" is no list of things that all happen.
            self.reading.doubt("")
            self.is_conditional = True

    def _leave_unread(self, sentence: Sentence, *, is_hedged: bool) -> None:
        reading = self.reading
        if not self._stands_apart(sentence):
            reading.doubt(" ".join(reading.unread))
            self.is_conditional = True
        # Words that end in a colon, such as "Next game:", govern all that follows them.
        self.is_conditional |= is_hedged and sentence.text.endswith(":")
        if not is_hedged and sentence.findings:
            # The loose words are handed back. The rest must still be harmless.
            self.story.after += [w for w in sentence.story.after if w not in sentence.loose]
        (reading.doubtful if is_hedged else reading.sure).extend(sentence.findings)
        reading.doubtful += sentence.doubtful
        for clause in sentence.loose:
            reading.doubtful += self.grammar.mentions(clause)
        is_half_done = sentence.findings and not (is_hedged or sentence.is_partial)
        reading.unread.append(", ".join(sentence.loose) if is_half_done else sentence.text)

    def _is_qualified(self, sentence: Sentence) -> bool:
        """ "After 3 games, he dies" and "-1 MA (in melee)" do not hold here and now."""
        has_shifts = any(isinstance(each, Shift) for each in sentence.findings)
        if sentence.has_an_aside:
            return True
        if has_shifts and any(cues.SITUATION.search(clause) for clause in sentence.loose):
            return True
        opening = sentence.loose[0] if sentence.findings and sentence.loose else ""
        return sentence.text.startswith(opening) and self.grammar.is_a_rule(opening)
