"""Finds MiniLM thresholds that admit the same share of swaps as the published USE thresholds.

USE's own weights are stood in for by distiluse, a model distilled to reproduce them.
"""

import random
from itertools import islice

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from transformers import AutoModel, AutoTokenizer

from benchmarks.support.cases import corpus_parser, echr_cases
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import RECIPES, Recipe
from core.attacks.resources.minilm_encoder import MiniLMEncoder
from core.attacks.resources.synonyms import shipped_synonyms
from core.attacks.transformations.synonyms import SynonymSwap
from core.progress import ignore_progress

_DISTILUSE = "sentence-transformers/distiluse-base-multilingual-cased-v2"
_SWAPS = 400


@torch.no_grad()
def distiluse(texts: list[str]) -> np.ndarray:
    """Mean pooling, then the model's dense layer."""
    tokenizer, model = (
        AutoTokenizer.from_pretrained(_DISTILUSE),
        AutoModel.from_pretrained(_DISTILUSE),
    )
    dense = load_file(hf_hub_download(_DISTILUSE, "2_Dense/model.safetensors"))
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    mask = batch.attention_mask[..., None]
    pooled = (model(batch.input_ids, batch.attention_mask)[0] * mask).sum(1) / mask.sum(1)
    vectors = torch.tanh(pooled @ dense["linear.weight"].T + dense["linear.bias"])
    return torch.nn.functional.normalize(vectors).numpy()


def main() -> None:
    rng, texts = random.Random(0), []
    source = SynonymSwap(shipped_synonyms(), count=50, min_cosine=0.5)
    for case in islice(
        echr_cases(corpus_parser(__doc__).parse_args().echr, "dev", 300, 3000), _SWAPS
    ):
        text = PerturbedText(case.document())
        span = rng.choice(source.sites(text.document)).span
        pair = text.document[span], rng.choice(source.substitutes(text, span))
        texts += [word.join(text.context(span, 7)) for word in pair]
    theirs, ours = (
        (vectors[::2] * vectors[1::2]).sum(1)
        for vectors in (distiluse(texts), MiniLMEncoder(ignore_progress)(texts))
    )
    for recipe in RECIPES.values():
        if isinstance(recipe, Recipe) and recipe.similarity and recipe.similarity.window == 15:
            refused = float(np.mean(theirs <= recipe.similarity.use))
            print(
                f"{recipe.name}: {recipe.similarity.use} refuses {refused:.1%} of swaps; "
                f"with MiniLM, {np.quantile(ours, refused):.3f} does"
            )


if __name__ == "__main__":
    main()
