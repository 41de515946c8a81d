"""A document as templates see it: in sentences, whose ends are marked."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import regex

from core.attacks.resources.grammar import lemmas
from core.attacks.resources.templates import OTHER_END, STOP, Template, as_cue
from core.attacks.resources.wordlists import function_words
from core.text.differences import passage_edits
from core.text.document import Document
from core.text.edits import Edit, Span, apply_edits

# A heading or a paragraph's number, which the splitter leaves with the sentence after it.
_LEAD_IN = regex.compile(
    r"""(?: (?s:.*) \n [^\S\n]*+ \n \s*+ | (?: [^\p{Ll}\n]*+ \n \s*+ )++ )?
    (?: (?: \d{1,4} (?:\.\d+)* \. | [(\[] \w{1,4} [)\]] | \p{Lu}\.(?=\s*\n) | [IVX]+\. ) \s++ )*""",
    regex.VERBOSE,
)
_AFTER_AN_ABBREVIATION = regex.compile(
    r"""(?<= (?<![\p{L}\d’']) (?: \p{L} | \p{Lu}\p{Ll} | Mrs|Smt|Prof|Addl|Ltd|Inc|Corp|App|Stat|Supp
        | Capt|Col|Mst|Messrs|and|or|of|the|by
        | (?i:nos?|sec|art|cl|ss|vs|pp|para|viz|etc) ) \. )""",
    regex.VERBOSE,
)
_OPENING = regex.compile(r"""["“‘(\[]?\p{Lu}""")
_FIRST_WORD = regex.compile(r"\p{Lu}\p{Ll}*+(?![\p{L}.])")
_WITHIN_A_SENTENCE = regex.compile(r"(?<=[\p{Ll},][^\S\n]{1,9})\p{Lu}\p{Ll}+")
_CAPITAL_DUE = regex.compile(rf"(?<={STOP}\s+)\p{{Ll}}")
_PARAGRAPH_BREAK = regex.compile(r"\r?\n(?:[^\S\n]*+\n)?")


class Sentence(NamedTuple):
    lead_in: int
    """Where its paragraph's number or its heading starts, if it has one."""
    start: int
    end: int


class Prose:
    def __init__(self, document: Document) -> None:
        self.document, text = document, document.text
        self.sentences: list[Sentence] = []
        for start, end in document.sentences:
            lead_in = _LEAD_IN.match(text, start, end)
            assert lead_in
            sentence = Sentence(start, min(lead_in.end(), end - 1), end)
            if self.sentences and self._runs_on(self.sentences[-1], sentence):
                sentence = self.sentences.pop()._replace(end=end)
            self.sentences.append(sentence)
        self.starts = {sentence.start for sentence in self.sentences}

    @cached_property
    def marked(self) -> str:
        """As long as the text. A name that opens a sentence keeps its capital."""
        text, marks = self.document.text, []
        names = set(_WITHIN_A_SENTENCE.findall(text))
        for _, start, end in self.sentences:
            if start < end - 1 and (found := _FIRST_WORD.match(text, start, end - 1)):
                word = found[0].lower()
                is_common = lemmas(word) and found[0] not in names and len(word) > 2
                if word != "i" and (is_common or word in function_words()):
                    marks.append(Edit(start, start + 1, word[0]))
            is_stop = text[end - 1] == "." and not _AFTER_AN_ABBREVIATION.match(text, end)
            marks.append(Edit(end - 1, end, STOP if is_stop else OTHER_END))
        return apply_edits(text, marks)

    def find(self, template: Template) -> Iterator[regex.Match[str]]:
        if not all(cue in self._cues for cue in template.cues):
            return
        if template.opens_a_sentence:
            matches = (template.pattern.match(self.marked, s.start) for s in self.sentences)
            yield from filter(None, matches)
        else:
            yield from template.pattern.finditer(self.marked)

    def rewritten(self, match: regex.Match[str], target: Template) -> tuple[Edit, ...]:
        """The edits that put a match into other words. They leave its line breaks alone."""
        old, new = self.document[Span(*match.span())], target.fill(match)
        new = (
            _CAPITAL_DUE.sub(lambda letter: letter[0].upper(), new)
            .replace(f".{STOP}", STOP)
            .replace(STOP, ".")
        )
        if match.start() in self.starts and not old[0].islower():
            new = new[0].upper() + new[1:]
        if "’" not in self.document.text:
            new = new.replace("’", "'")
        edits = passage_edits(old, new, match.start())
        return tuple(
            e for e in edits if not (e.replacement.isspace() and self.document[e.span].isspace())
        )

    def break_after(self, index: int) -> str | None:
        """The line break that ends the paragraph with this sentence, if one does."""
        if index + 1 == len(self.sentences):
            return None
        gap = self.sentences[index].end, self.sentences[index + 1].lead_in
        found = _PARAGRAPH_BREAK.search(self.document.text, *gap)
        return found[0] if found else None

    def _runs_on(self, first: Sentence, second: Sentence) -> bool:
        """A change must never rest on a doubtful boundary, so such a one counts as none."""
        text = self.document.text
        if text.count("\n", first.end, second.lead_in) > 1:
            return False
        is_unopened = second.lead_in == second.start and not _OPENING.match(text, second.start)
        return is_unopened or bool(_AFTER_AN_ABBREVIATION.match(text, first.end))

    @cached_property
    def _cues(self) -> str:
        return as_cue(self.marked)
