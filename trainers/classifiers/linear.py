"""The baseline: logistic regression on TF-IDF, with its regularisation chosen on dev."""

import time
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import tokenizers
from scipy.sparse import csr_array, vstack
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from core.encoders.tokens import TokenIds, Tokenizer
from core.estimate import Labels
from core.judgment.calibration import Logits, calibrated, dev_score
from core.judgment.card import NOT_TRAINED_HERE, TrainingRecord
from core.judgment.config import ModelConfig
from core.judgment.linear import LinearClassifier, TfIdf, terms_of
from core.judgment.scores import Scores
from core.progress import Progress, pinned
from core.text.normalise import normalise
from trainers.classifiers.changeable import Changeable
from trainers.classifiers.data import TrainingData
from trainers.classifiers.hardening import Hardening
from trainers.classifiers.settings import TrainingSettings

_UNSEEN_LABEL = -20.0
_WORDS = 20_000
_TERMS = 50_000
# Under 1% of the development cases of ECHR and SCOTUS fall below this share of their median.
_FAMILIAR_SHARE, _CASES_COMPARED = 0.6, 300
_INVERSE_PENALTIES = (1.0, 10.0, 100.0)
_HARDENING_SETTINGS = {"method", "changes", "gamma", "seed"}
_DESIGN = ModelConfig(architecture="linear", encoder="")
# How much less a term may weigh if changes add or remove it as often as cases hold it.
_DISTRUST = 10


class LinearTraining:
    def __init__(self, data: TrainingData, progress: Progress) -> None:
        self._data, self._progress, self._started = data, progress, time.monotonic()
        self._tokenizer = _learn_words(data.train.texts, progress)
        ids = list(self._ids(data.train.texts))
        self._tfidf = _learn_terms(ids)
        self._train = _features(self._tfidf, ids)
        self._dev = _features(self._tfidf, self._ids(data.dev.texts))

    def dev_logits(self, model: LinearClassifier) -> Logits:
        return np.asarray(self._dev @ model.coefficients + model.intercepts)

    def natural(self) -> LinearClassifier:
        return self._best(self._train, self._data.train.truth, {})

    def hardened(self, hardening: Hardening, settings: TrainingSettings) -> LinearClassifier:
        """It also learns from reworded cases, and trusts less the terms that rewording alters."""
        truth, made = self._data.train.truth, settings.model_dump(include=_HARDENING_SETTINGS)
        if hardening.changes:
            changed = _features(self._tfidf, self._changed(hardening, settings.seed))
            holding, altered = self._train.sign(), abs(self._train.sign() - changed.sign())
            trust = 1 / (1 + settings.consistency * _DISTRUST * altered.sum(0) / holding.sum(0))
            both = vstack([self._train, changed])
            return self._best(both, np.concatenate([truth, truth]), made, settings.gamma, trust)
        texts, answers = [text for text, _ in hardening.ready], [y for _, y in hardening.ready]
        model, rng = self.natural(), np.random.default_rng(settings.seed)
        for _ in range(settings.epochs - settings.natural_epochs if hardening.attack else 1):
            chosen = rng.permutation(len(truth))[: max(1, round(settings.share * len(truth)))]
            for done, index in enumerate(chosen.tolist() if hardening.attack else []):
                assert hardening.attack
                check_in = pinned(self._progress, "Baseline: attacking cases", done, len(chosen))
                answers.append(self._data.train.answers[index])
                case = self._data.train.texts[index]
                texts.append(hardening.attack(model, case, answers[-1], check_in))
            both = vstack([self._train, _features(self._tfidf, self._ids(texts))])
            model = self._best(both, np.concatenate([truth, answers]), made, settings.gamma)
        return model

    def _ids(self, texts: Sequence[str]) -> Iterator[TokenIds]:
        for done, tokens in enumerate(self._tokenizer.tokenize_all(texts)):
            self._progress("Baseline: counting terms", done, len(texts))
            yield tokens.ids

    def _changed(self, hardening: Hardening, seed: int) -> Iterator[TokenIds]:
        rng, texts = np.random.default_rng(seed), self._data.train.texts
        for done, tokens in enumerate(self._tokenizer.tokenize_all(texts)):
            self._progress("Baseline: changing cases", done, len(texts))
            yield Changeable(self._tokenizer, tokens, hardening.changes[done]).at_random(rng)

    def _best(
        self,
        features: csr_array,
        truth: Labels,
        settings: dict[str, object],
        gamma: float = 1,
        trust: Scores | None = None,
    ) -> LinearClassifier:
        """Rows after the training cases weigh `gamma`. Scaling a term down raises its penalty."""
        data, count = self._data, len(self._data.train.texts)
        trust = np.ones(features.shape[1]) if trust is None else trust
        features, fits = csr_array(features * trust), []
        weights = np.where(np.arange(len(truth)) < count, 1, gamma)
        card = data.card(_DESIGN, NOT_TRAINED_HERE)
        for done, inverse_penalty in enumerate(_INVERSE_PENALTIES):
            self._progress("Baseline: fitting", done, len(_INVERSE_PENALTIES))
            found = _fit(features, truth, weights, len(data.labels), inverse_penalty)
            by_term = np.ascontiguousarray(found[:-1] * trust[:, None], dtype=np.float32)
            intercepts = found[-1].astype(np.float32)
            fits.append(LinearClassifier(card, self._tokenizer, self._tfidf, by_term, intercepts))
        dev_scores = [dev_score(card, self.dev_logits(fit), data.dev.truth) for fit in fits]
        best = fits[place := int(np.argmax(dev_scores))]
        record = TrainingRecord(
            cases=count,
            data_sha256=data.sha256,
            settings={"C": _INVERSE_PENALTIES[place], "terms": len(self._tfidf.terms)} | settings,
            dev_macro_f1=dev_scores,
            seconds=round(time.monotonic() - self._started),
            hardware="a CPU",
        )
        best.card = calibrated(card, self.dev_logits(best), data.dev.truth).model_copy(
            update={
                "training": record,
                "least_familiarity": least_familiarity(best, data.dev.texts),
            }
        )
        return best


def least_familiarity(model: LinearClassifier, dev: Sequence[str]) -> float:
    usual = np.median([model.familiarity(text) for text in dev[:_CASES_COMPARED]])
    return round(_FAMILIAR_SHARE * float(usual), 3)


def _fit(
    features: csr_array, truth: Labels, weights: Scores, labels: int, inverse_penalty: float
) -> Scores:
    """A row a term and one of intercepts, with a column for every label, even one without cases."""
    regression = LogisticRegression(
        alpha=1 / inverse_penalty, max_iter=1000, class_weight="balanced"
    )
    found = np.zeros((features.shape[1] + 1, labels))
    found[-1] = _UNSEEN_LABEL
    if truth.ndim == 1:
        fit = regression.fit(features, truth, weights)
        known = np.vstack([fit.coef_.T, fit.intercept_])
        # Of two classes, scikit-learn keeps only the second's log-odds.
        found[:, fit.classes_] = known * [-0.5, 0.5] if len(fit.classes_) == 2 else known
        return found
    for label, applies in enumerate(truth.T):
        if applies.all():
            found[-1, label] = -_UNSEEN_LABEL
        elif applies.any():
            fit = regression.fit(features, applies, weights)
            found[:, label] = np.append(fit.coef_, fit.intercept_)
    return found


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


def _features(tfidf: TfIdf, cases: Iterable[TokenIds]) -> csr_array:
    rows = [np.unique(tfidf.columns(ids), return_counts=True) for ids in cases]
    columns, counts = (np.concatenate(part) for part in zip(*rows, strict=True))
    row_starts = np.cumsum([0, *(len(row[0]) for row in rows)])
    shape = (len(rows), len(tfidf.terms))
    return normalize(csr_array((tfidf.values(columns, counts), columns, row_starts), shape))
