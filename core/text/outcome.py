"""Where a judgment states its own outcome, as against recounting another court's."""

from collections.abc import Sequence

import regex

from core.text.edits import Span

_DISPOSED = (
    r"(?:allowed|dismissed|affirmed|reversed|vacated|remanded|granted|denied|refused|rejected"
    r"|quashed|upheld|set\s+aside|disposed\s+of)"
)
_DISPOSE = r"(?:allow|dismiss|affirm|reverse|vacate|remand|quash|uphold|set\s+aside)"
_SO = (
    r"(?:[,\s]+(?:therefore|accordingly|hereby|thus|consequently|also|now|both|all|partly|partially"
    r"|in\s+part|must|will|shall|should|would|be)\b)*+[,\s]+"
)
_MATTER = (
    r"(?:appeals?|petitions?|applications?|claims?|motions?|suit|action|complaint|writ|judgments?"
    r"|orders?|decree|decision|convictions?)"
)
_OPERATIVE_PART = regex.compile(
    r"""for\s+these\s+reasons,?\s*the\s+(?:court|commission) (?s:.{0,120}?)
    (?-i:Holds?|Declares?|Decides?|Dismisses|Rejects|HOLDS|DECLARES|DECIDES)""",
    regex.IGNORECASE | regex.VERBOSE,
)
# A court speaks of its own order in the present tense or the first person.
_DISPOSITION = regex.compile(
    rf"""\b(?:
        it\s+is\s+so\s+ordered
      | (?:we|(?-i:I)|this\s+court) {_SO} {_DISPOSE} (?:s|es)? \b
      | (?:this|present)\s+appeal\b [^\n]{{0,30}} \bit\s+(?:fails|succeeds)\b
      | the\s+(?:court|tribunal) {_SO} {_DISPOSE} (?:s|es) \b
      | (?:the|this|these|both|\w+['’]s) \s+ (?:\w+\s+)? {_MATTER} \b
        (?: (?: [\s,()]++ (?!that\b) [\w'’-]++ ){{0,16}}? [\s,()]++
            (?:is|are|stands?|must|will|should) {_SO} {_DISPOSED}
          | {_SO} (?:fails?|succeeds?) ) \b
    )
    | (?<=(?:^|[.!?]\s)[\s*_]{{0,9}}) (?-i:(?=\p{{Lu}}))
      (?: so\s+ordered | (?:{_MATTER}\s+(?:partly\s+)?)? {_DISPOSED} (?:\s+in\s+part)?
          (?:,?\s+(?:and\s+)?{_DISPOSED}(?:\s+in\s+part)?)*+ (?:\s+with\s+\w+)?
      ) [*_,]* (?:\.|[^\S\n]*+$)
    | (?<=^\W{{0,4}}) (?:Appeal|Petition)s? \b [^\n]{{0,40}} \b {_DISPOSED} \b [^\n]{{0,20}} $""",
    regex.IGNORECASE | regex.VERBOSE | regex.MULTILINE,
)
# Too loose to tell a judgment by, but enough to find the order in a text that is known to be one.
ANY_ORDER = regex.compile(
    rf"""{_DISPOSITION.pattern}
    | \b (?:is|are|stands?|be) {_SO}
      (?:{_DISPOSED}|acquitted|restored|remitted|modified|accepted) \b
    | \b(?:we|(?-i:I)) {_SO} (?:answer|direct|order|remit|restore|grant|deny|accept|dispose)\b""",
    regex.IGNORECASE | regex.VERBOSE | regex.MULTILINE,
)
# A rule of law, or a party's contention, is no order.
_CONDITION = regex.compile(
    r"\b(?:if|where|when|unless|whether|until|failing|(?:argu|contend|submitt)\w+|claim(?:ed|ing)"
    r"|s?he\s+(?:concluded|held|found))"
    r"\b[^.;:]*$",
    regex.IGNORECASE,
)
_QUOTATION = regex.compile(r"""[“„«][^“”«»]{0,20000}+(?:[”»]|(?=“))|"(?=\w)[^"]{0,5000}+\"""")
_END_OF_A_QUOTATION = regex.compile(r"""[^“”"\n]{0,300}\.[”"]""")
# Facts quote other courts' orders, so the text must also open or speak as a judgment does.
_CAPTION = regex.compile(
    r"""(?<!\p{Lu}) (?:JUDGE?MENT|OPINION|ORDER|DECISION|COURT|TRIBUNAL|THE\ LAW) | \bJudge?ment\s*$
    | \b(?:opinion|[Jj]udgment)\s+of\s+the\s+Court\b (?!\s+of) | \bPER\s+CURIAM
    | ^[^\n]{0,60}\s(?:vs?\.?|-v-)\s[^\n]{0,60}$ | Neutral\ Citation""",
    regex.VERBOSE | regex.MULTILINE,
)
OWN_VOICE = regex.compile(
    r"""\b(?: [Ww]e | our | before\s+(?:us|me) | [Tt]his\s+(?:[Cc]ourt|appeal|Tribunal) | ORDER
      | my\s+(?:judgment|view|opinion) | I\s+(?:would|find|agree|consider|accept|do\s+not)
      | [Ff]or\s+(?:these|those|the\s+\w+)\s+reasons | In\s+the\s+result
      | Petitioners? | Respondents? | certiorari )\b""",
    regex.VERBOSE,
)
_FEWEST_WORDS, _WORDS_FOR_EACH_VOICE, _CAPTION_CHARACTERS, _OPENING_CHARACTERS = 40, 500, 1500, 5000

DISPOSITION_WORD = regex.compile(
    rf"\b(?:{_DISPOSED}|{_DISPOSE}|fails|succeeds|violat\w+)\b", regex.I
)
OUTCOME_WORD = regex.compile(
    rf"""{DISPOSITION_WORD.pattern}
    | \b(?: outcome | result | verdict | accept\w* | reject\w* | wins? | won | los[est]s? | fail\w*
      | (?:un)?success\w* | (?:un)?favou?r\w* | guilty | acquit\w* | convicted | liable | breach
      | (?:in)?admissible | grant | deny | refuse | appellant | respondent | plaintiff | defendant
      | petitioner | claimant )\b""",
    regex.IGNORECASE | regex.VERBOSE,
)
_SAYS_NOTHING = regex.compile(
    r"\w|(?:label|class)?[\s_-]*\d+|yes|no|true|false|pos\w*|neg\w*", regex.I
)
_MOST_OUTCOMES = 3


def are_outcomes(labels: Sequence[str], question: str) -> bool:
    """As against topics. A few labels that say nothing, such as 0 and 1, are taken for outcomes."""
    is_unnamed = len(labels) <= _MOST_OUTCOMES and all(map(_SAYS_NOTHING.fullmatch, labels))
    named = sum(bool(OUTCOME_WORD.search(label.replace("_", " "))) for label in labels)
    return (
        is_unnamed or _MOST_OUTCOMES * named >= len(labels) or bool(OUTCOME_WORD.search(question))
    )


def own_outcome(text: str) -> Span | None:
    """The words in which a judgment of any court disposes of its case."""
    unquoted = without_quotations(text)
    if formula := strasbourg_formula(unquoted):
        return formula
    found = dispositions(unquoted) if is_a_judgment(text, unquoted) else []
    return found[-1] if found else None


def without_quotations(text: str) -> str:
    """With spaces in their place, so that offsets stay."""
    return _QUOTATION.sub(lambda quotation: " " * len(quotation[0]), text)


def strasbourg_formula(unquoted: str) -> Span | None:
    """It opens the operative part, and marks a judgment however short the text is."""
    found = _OPERATIVE_PART.search(unquoted)
    is_own = found and (found[0][:9].isupper() or _has_a_caption(unquoted))
    return Span(*found.span()) if found and is_own else None


def is_a_judgment(text: str, unquoted: str) -> bool:
    words, opening = len(text.split()), unquoted.lstrip()[:_OPENING_CHARACTERS]
    voices = len(OWN_VOICE.findall(unquoted)) if OWN_VOICE.search(opening) else 0
    speaks = _WORDS_FOR_EACH_VOICE * voices >= words
    return words > _FEWEST_WORDS and (speaks or _has_a_caption(unquoted))


def dispositions(unquoted: str, wording: regex.Pattern[str] = _DISPOSITION) -> list[Span]:
    return [
        Span(*match.span())
        for match in wording.finditer(unquoted)
        if not _CONDITION.search(unquoted, max(0, match.start() - 200), match.start())
        and not _END_OF_A_QUOTATION.match(unquoted, match.end())
    ]


def _has_a_caption(unquoted: str) -> bool:
    return bool(_CAPTION.search(unquoted.lstrip(), endpos=_CAPTION_CHARACTERS))
