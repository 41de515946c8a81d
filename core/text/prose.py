"""A document's sentences without their headings and numbers, and where its paragraphs end."""

from typing import NamedTuple

import regex

from core.text.document import Document

# A heading or a paragraph's number, which the splitter leaves with the sentence after it.
_LEAD_IN = regex.compile(
    r"""(?: (?s:.*) \n [^\S\n]*+ \n \s*+ | (?: [^\p{Ll}\n]*+ \n \s*+ )++ )?
    (?: (?: \d{1,4} (?:\.\d+)* \. | [(\[] \w{1,4} [)\]] | \p{Lu}\.(?=\s*\n) | [IVX]+\. ) \s++ )*""",
    regex.VERBOSE,
)
# A scanner reads the initial O as a nought.
_AFTER_AN_ABBREVIATION = regex.compile(
    r"""(?<= (?<![\p{L}\d’']) (?: [\p{L}0] | \p{Lu}\p{Ll} | Mrs|Smt|Prof|Addl|Ltd|Inc|Corp|App
        | Stat|Supp|Capt|Col|Mst|Messrs|and|or|of|the|by
        | (?i:nos?|sec|art|cl|ss|vs|pp|para|viz|etc) ) \. )""",
    regex.VERBOSE,
)
_OPENING = regex.compile(r"""["“‘(\[]?\p{Lu}""")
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

    def has_full_stop(self, end: int) -> bool:
        """Whether the sentence that ends here does so in a full stop that is no abbreviation's."""
        text = self.document.text
        return text[end - 1] == "." and not _AFTER_AN_ABBREVIATION.match(text, end)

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
