"""The baseline: logistic regression on TF-IDF, with its regularisation chosen on dev."""

import time
from collections.abc import Sequence

import numpy as np
import tokenizers
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from core.encoders.tokens import TokenIds, Tokenizer
from core.judgment.card import Card, TrainingRecord
from core.judgment.config import ModelConfig
from core.judgment.linear import LinearClassifier, TfIdf, terms_of
from core.judgment.metrics import fit_temperature, measure
from core.judgment.protocol import Scores
from core.progress import Progress
from core.text.normalise import normalise
from trainers.classifiers.data import TrainingData

_UNSEEN_LABEL = -20.0
_WORDS = 20_000
_TERMS = 50_000
# Under 1% of the development cases of ECHR and SCOTUS fall below this share of their median.
_FAMILIAR_SHARE, _CASES_COMPARED = 0.6, 300
_INVERSE_PENALTIES = (1.0, 10.0, 100.0)


def train_linear(data: TrainingData, progress: Progress) -> LinearClassifier:
    started = time.monotonic()
    tokenizer = _learn_words(data.train.texts, progress)
    texts, ids = data.train.texts + data.dev.texts, []
    for done, text in enumerate(texts):
        progress("Baseline: counting terms", done, len(texts))
        ids.append(tokenizer.tokenize(text).ids)
    count = len(data.train.texts)
    tfidf = _learn_terms(ids[:count])
    train, dev = _features(tfidf, ids[:count]), _features(tfidf, ids[count:])

    fits = []
    for done, inverse_penalty in enumerate(_INVERSE_PENALTIES):
        progress("Baseline: fitting", done, len(_INVERSE_PENALTIES))
        regression = LogisticRegression(C=inverse_penalty, max_iter=1000, class_weight="balanced")
        fits.append(regression.fit(train, data.train.truth))
    dev_scores = [measure(data.dev.truth, fit.predict(dev)).macro_f1 for fit in fits]
    best = fits[int(np.argmax(dev_scores))]
    coefficients, intercepts = _by_label(best, len(data.labels))

    card = Card(
        design=ModelConfig(architecture="linear", encoder=""),
        labels=data.labels,
        temperature=fit_temperature(dev @ coefficients + intercepts, data.dev.truth),
        data=data.notes,
        training=TrainingRecord(
            cases=count,
            data_sha256=data.sha256,
            settings={"C": best.C, "terms": len(tfidf.terms)},
            dev_macro_f1=dev_scores,
            seconds=round(time.monotonic() - started),
            hardware="a CPU",
        ),
    )
    by_term = np.ascontiguousarray(coefficients, dtype=np.float32)
    model = LinearClassifier(card, tokenizer, tfidf, by_term, intercepts.astype(np.float32))
    model.card = card.model_copy(
        update={"least_familiarity": least_familiarity(model, data.dev.texts)}
    )
    return model


def least_familiarity(model: LinearClassifier, dev: Sequence[str]) -> float:
    usual = np.median([model.familiarity(text) for text in dev[:_CASES_COMPARED]])
    return round(_FAMILIAR_SHARE * float(usual), 3)


def _by_label(fit: LogisticRegression, labels: int) -> tuple[Scores, Scores]:
    """Coefficients and intercepts with a column for every label, even one without cases."""
    known = np.vstack([fit.coef_.T, fit.intercept_])
    if len(fit.classes_) == 2:  # scikit-learn then keeps only the second class's log-odds.
        known = known * [-0.5, 0.5]
    weights = np.zeros((len(known), labels))
    weights[-1] = _UNSEEN_LABEL
    weights[:, fit.classes_] = known
    return weights[:-1], weights[-1]


def _learn_words(texts: Sequence[str], progress: Progress) -> Tokenizer:
    progress("Baseline: choosing words", 0, 1)
    backend = tokenizers.Tokenizer(tokenizers.models.WordLevel(unk_token="[UNK]"))
    backend.normalizer = tokenizers.normalizers.Lowercase()
    backend.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    trainer = tokenizers.trainers.WordLevelTrainer(
        vocab_size=_WORDS, special_tokens=["[UNK]"], show_progress=False
    )
    backend.train_from_iterator((normalise(text).text for text in texts), trainer)
    return Tokenizer(backend)


def _learn_terms(cases: Sequence[TokenIds]) -> TfIdf:
    """The terms that occur in the most cases, with scikit-learn's smoothed IDF."""
    occurrences = np.concatenate([np.unique(terms_of(ids)) for ids in cases])
    terms, frequency = np.unique(occurrences, return_counts=True)
    kept = np.sort(np.argsort(-frequency, kind="stable")[:_TERMS])
    idf = 1 + np.log((1 + len(cases)) / (1 + frequency[kept]))
    return TfIdf(terms[kept], idf.astype(np.float32))


def _features(tfidf: TfIdf, cases: Sequence[TokenIds]) -> csr_array:
    rows = [np.unique(tfidf.columns(ids), return_counts=True) for ids in cases]
    columns, counts = (np.concatenate(part) for part in zip(*rows, strict=True))
    row_starts = np.cumsum([0, *(len(row[0]) for row in rows)])
    shape = (len(cases), len(tfidf.terms))
    return normalize(csr_array((tfidf.values(columns, counts), columns, row_starts), shape))
