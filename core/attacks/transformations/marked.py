"""A document as templates see it: in sentences, whose ends are marked."""

from collections.abc import Iterator
from functools import cached_property

import regex

from core.attacks.resources.grammar import lemmas
from core.attacks.resources.templates import OTHER_END, STOP, Template, as_cue
from core.attacks.resources.wordlists import function_words
from core.text.differences import passage_edits
from core.text.edits import Edit, Span, apply_edits
from core.text.prose import Prose

_FIRST_WORD = regex.compile(r"\p{Lu}\p{Ll}*+(?![\p{L}.])")
_WITHIN_A_SENTENCE = regex.compile(r"(?<=[\p{Ll},][^\S\n]{1,9})\p{Lu}\p{Ll}+")
_CAPITAL_DUE = regex.compile(rf"(?<={STOP}\s+)\p{{Ll}}")


class MarkedProse(Prose):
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
            marks.append(Edit(end - 1, end, STOP if self.has_full_stop(end) else OTHER_END))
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

    @cached_property
    def _cues(self) -> str:
        return as_cue(self.marked)
