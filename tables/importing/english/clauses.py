"""One clause: who it is about, what it says of them, and whether anything is left over."""

import re
from dataclasses import dataclass

from tables.importing.english import cues
from tables.importing.english.fate_phrases import fates
from tables.importing.english.findings import Deed, Finding, Shift, Spared
from tables.importing.english.gain_phrases import gains
from tables.importing.english.lexicon import Lexicon, any_of
from tables.importing.english.phrases import Phrase, Way
from tables.importing.english.roll_phrases import rolls
from tables.importing.english.stat_phrases import stat_changes

_FIGURES = ("model", "figure", "fighter", "character", "hero", "miniature", "casualty", "victim")
_BANDS = ("band", "gang", "crew", "party", "company", "force", "team", "player")
_LEAD_IN = (
    r"(?:(?:from now on|henceforth|as a result|in addition|also|now|sadly|alas|luckily|instead"
    r"|unfortunately|fortunately|afterwards|finally|permanently|immediately|just|only),? )*"
)
_HELPERS = (
    r"(?:(?:must|will|shall|ha(?:s|ve) to|(?:is|are) forced to|needs? to|manages? to|also|then|now"
    r"|permanently|immediately|instantly|eventually|soon|later|finally|still|quickly|slowly"
    r"|miraculously|somehow|otherwise) )*"
)
_DENIAL = (
    r"(?P<denial>(?:(?:does|do|did|will|need|is|are|was) not|doesn't|don't|won't|isn't|not|never)"
    r" (?:have to |need to |quite )?)?"
)
_FOR_GOOD = (
    r"(?: (?:permanently|for good|for ?ever|from now on|for the rest of the campaign|instantly"
    r"|immediately|outright|as well|too|in total|entirely|completely|altogether|as normal))*"
)
_JOINING_WORD = r"\b(?:and|but|then|plus|so|yet|although|though|however)\b"
_JOINT = rf"[,;:()&!?]|\.(?![0-9])|(?<= )[-+](?= (?![0-9]))|{_JOINING_WORD}"
JOINT = re.compile(_JOINT, re.I)
BETWEEN = re.compile(rf"(?:\s|/|{_JOINT})*", re.I)
_STORY_START = re.compile(
    r" (?:of|from|in|into|on|at|as|to|with|by|for|among|under|after|before|because)\b", re.I
)
_CAUSE = re.compile(
    r" (?:due to|because|thanks to|owing to|as a result|from (?:the|his|her|their))\b", re.I
)
_LATER = re.compile(rf" (?:before|after|at|by) .*\b(?:{cues.GAME}|season|end|start)", re.I)
# "Pay 10 to heal him" is an offer. "Pay 10 to the healer" is a bill.
_PURPOSE = re.compile(r" to (?!the |an? |your |his |her |their |[A-Z])")


@dataclass(frozen=True)
class Clause:
    findings: list[Finding]
    end: int
    # "figure", "band" or "pronoun". Blank where the clause has no subject of its own.
    subject: str = ""
    # What it adds that involves another player, as in "pays 5 to the winner".
    leaves_something: bool = False
    # Its last words, which say no effect: "of his wounds".
    story: str = ""


class Grammar:
    """The phrases, compiled for one game's words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        idiom = lexicon.terms.idiom
        self._figure = any_of((*_FIGURES, *idiom.figures))
        self._band = any_of((*_BANDS, *idiom.bands))
        self._opening = self._compile(
            rf"{_LEAD_IN}(?:(?:(?:(?:the|this|that|your) )?"
            r"(?:(?:injured|wounded|unlucky|poor|fallen|lucky) )?"
            r"(?:(?P<figure>FIGURE)|(?P<band>BAND))|(?P<pronoun>he or she|he/she|s/he|he|she|they"
            r"|it)"
            rf"|you|(?:his|her|their) (?P<own_band>BAND)) )?{_HELPERS}"
        )
        self._denial = self._compile(_DENIAL)
        phrases = [*stat_changes(lexicon), *fates(lexicon), *rolls(lexicon), *gains(lexicon)]
        self._phrases = [
            (self._compile(rf"(?:{each.pattern})(?![\w']){_FOR_GOOD}"), each) for each in phrases
        ]
        stat = any_of(lexicon.stats)
        # Changes are often listed with nothing between them: "MA -1 RA -1".
        self._end = self._compile(rf" ?(?:$|/|{_JOINT})| (?=[+-][0-9]|{stat} ?[+-][0-9]|to a min)")
        written = [name for s in lexicon.terms.stats for name in (s.short, s.name, *s.other_names)]
        self._stat_name = re.compile(rf"\b{any_of(name for name in written if len(name) > 1)}\b")
        self._counted_name = self._compile(rf"\b{any_of(lexicon.counted)}\b")
        self._about_the_figure = self._compile(r"\b(?:FIGURE|him|her|them)\b")
        self._figure_as_subject = self._compile(r"\b(?:s?he|(?:the|this) FIGURE)\b(?!')")
        self._figure_or_band = self._compile(r"\b(?:FIGURE|BAND)\b(?:'s)?")
        self._many = self._compile(r"(?:\w+ )?(?:FIGURE|BAND)s\b")

    def _compile(self, pattern: str) -> re.Pattern[str]:
        return re.compile(pattern.replace("FIGURE", self._figure).replace("BAND", self._band), re.I)

    def clause_at(self, text: str, start: int, way: Way) -> Clause | None:
        """The longest reading that accounts for a whole clause."""
        opening, readings = self._opening.match(text, start), []
        assert opening is not None
        subject = (opening.lastgroup or "").removeprefix("own_")
        denial = self._denial.match(text, opening.end())
        assert denial is not None
        # A phrase may itself start with such words: "will not take part", "does not survive".
        openings = {start: "", opening.end(): subject}
        if helper := re.search(r"will $", opening[0]):
            openings[start + helper.start()] = subject
        for place, who in openings.items():
            readings += self._phrases_at(text, place, way, who)
        if not readings and (denial["denial"] or text.startswith("not ", opening.end())):
            for clause in self._phrases_at(text, denial.end(), way, subject):
                kinds = [each.kind for each in clause.findings if isinstance(each, Deed)]
                readings += [Clause([Spared(kind)], clause.end, subject) for kind in kinds]
        return max(readings, key=lambda clause: clause.end, default=None)

    def _phrases_at(self, text: str, start: int, way: Way, subject: str) -> list[Clause]:
        clauses = []
        for pattern, phrase in self._phrases:
            match = pattern.match(text, start)
            if match is None or (subject == "band" and not phrase.suits_a_band):
                continue
            findings = phrase.read(match, way)
            story = self._story_after(match, phrase, findings or [])
            if findings and story is not None:
                is_gain = any(isinstance(f, Deed) and "amount" in f.data for f in findings)
                involves_another = is_gain and bool(cues.OTHER_PLAYER.search(match[0] + story))
                end = match.end() + len(story)
                clauses.append(Clause(findings, end, subject, involves_another, story))
        return clauses

    def _story_after(
        self, match: re.Match[str], phrase: Phrase, found: list[Finding]
    ) -> str | None:
        """The rest of the clause, if it only tells a story. None if it may be more than that."""
        text, start = match.string, match.end()
        if self._end.match(text, start):
            return ""
        story = text[start : end_of_clause(text, start)]
        is_named_only = any(isinstance(each, Deed) and each.is_implied for each in found)
        may_follow = phrase.takes_a_story and not is_named_only and _STORY_START.match(story)
        if not (may_follow or (_CAUSE.match(story) and any(isinstance(f, Shift) for f in found))):
            return None
        # Where a gain is written down changes nothing.
        rest = re.sub(r"\b(?:roster|sheet)\b", "", story)
        is_more = cues.CONDITION.search(rest) or cues.LIMIT.search(rest) or self.is_a_rule(rest)
        goes_elsewhere = re.match(rf" (?:to|for) (?:\w+ )?(?:{cues.SOMEONE_ELSE})", story, re.I)
        is_paid = any(isinstance(each, Deed) and each.is_a_payment for each in found)
        is_not_yet = _LATER.match(story) or (is_paid and _PURPOSE.match(story))
        return None if is_more or is_not_yet or (goes_elsewhere and not is_paid) else story

    def is_a_rule(self, words: str) -> bool:
        """Whether words that say no known effect still sound like a rule."""
        words = cues.STORY.sub("", words)
        return any(cue.search(words) for cue in (cues.RULE, self._stat_name, self._counted_name))

    def mentions_the_figure(self, words: str) -> bool:
        return bool(self._about_the_figure.search(words))

    def has_the_figure_as_subject(self, words: str) -> bool:
        return bool(self._figure_as_subject.search(words))

    def opens_with_many(self, words: str) -> bool:
        return bool(self._many.match(words))

    def names_figure_or_band(self, words: str) -> bool:
        return bool(self._figure_or_band.search(words))

    def without_figure_and_band(self, words: str) -> str:
        return self._figure_or_band.sub("", words)

    def mentions(self, words: str) -> list[Finding]:
        """What the words name, wherever it stands. These are only ever offered."""
        found: list[Finding] = []
        for pattern, phrase in self._phrases:
            match = pattern.search(words)
            if match and not words[: match.start()][-1:].isalnum():
                way: Way = "lose" if cues.PAYMENT.search(words) else ""
                found += phrase.read(match, way) or []
        return [each for each in found if isinstance(each, Deed | Shift)]


def end_of_clause(text: str, start: int) -> int:
    joint = JOINT.search(text, start + 1)
    return joint.start() if joint else len(text)
