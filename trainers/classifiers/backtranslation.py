"""Rewording by translation into French and back, a sentence at a time, so a long case survives."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM

from core.disk_cache import DiskCache
from core.encoders.hub import pretrained_folder
from core.encoders.onednn import speed_up_products
from core.encoders.pretrained import load_pretrained
from core.text.edits import apply_edits
from core.text.sentences import sentences
from trainers.classifiers.method import Run, TrainingExample

_SENTENCES_A_BATCH = 32
# A round trip that changes a sentence's length by more than this has lost or invented something.
_MOST_GROWTH = 1.5


class Translator:
    def __init__(self, source: str, languages: str, run: Run) -> None:
        local = Path(source).expanduser()
        folder = pretrained_folder(
            str(local.resolve()) if local.is_dir() else source, None, run.progress
        )
        self._tokenizer, model = load_pretrained(folder, AutoModelForSeq2SeqLM)
        speed_up_products(model)
        self._model, self._run = model.to(run.accelerator.device).eval(), run
        # Marian knows one pair of languages; T5 must be told which.
        self._prompt = f"translate {languages}: " if "t5" in model.config.model_type else ""

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> list[str]:
        translated, order = (
            dict[int, str](),
            sorted(range(len(texts)), key=lambda index: len(texts[index])),
        )
        for first in range(0, len(order), _SENTENCES_A_BATCH):
            self._run.progress("Translating sentences", first, len(order))
            batch = order[first : first + _SENTENCES_A_BATCH]
            prompts = [self._prompt + texts[index] for index in batch]
            given = self._tokenizer(prompts, padding=True, truncation=True, return_tensors="pt")
            output = self._model.generate(
                input_ids=given.input_ids.to(self._model.device),
                attention_mask=given.attention_mask.to(self._model.device),
                max_new_tokens=min(2 * given.input_ids.shape[1] + 8, 500),
                num_beams=1,
                do_sample=False,
            )
            decoded = self._tokenizer.batch_decode(output, skip_special_tokens=True)
            translated.update(zip(batch, decoded, strict=True))
        return [translated[index].strip() for index in range(len(texts))]


@dataclass(frozen=True)
class ByTranslation:
    open_cache: Callable[[], closing[DiskCache[str]]]
    """It holds round trips by model and sentence, for every later epoch and training."""

    def __call__(self, run: Run, cases: Sequence[TrainingExample]) -> Iterator[str]:
        names, translators = (run.settings.to_french, run.settings.to_english), None
        with self.open_cache() as cache:
            for case in cases:
                spans = sentences(case.text)
                texts = [" ".join(case.text[slice(*span)].split()) for span in spans]
                keys = {t: hashlib.sha256(repr((names, t)).encode()).digest() for t in texts}
                trips = cache.find(list(keys.values()))
                if new := [text for text, key in keys.items() if key not in trips]:
                    translators = translators or (
                        Translator(names[0], "English to French", run),
                        Translator(names[1], "French to English", run),
                    )
                    back = translators[1](translators[0](new))
                    cache.add(made := list(zip(map(keys.__getitem__, new), back, strict=True)))
                    trips.update(made)
                edits = [
                    span.to(trips[keys[text]])
                    for span, text in zip(spans, texts, strict=True)
                    if 1 / _MOST_GROWTH < len(trips[keys[text]]) / len(text) < _MOST_GROWTH
                ]
                yield apply_edits(case.text, edits)
