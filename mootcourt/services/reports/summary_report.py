"""The summarization paper's Tables 1 to 3. Its models are kept in a folder, so it resumes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, get_args

from core.datasets.corpora.summarization import PESC
from core.errors import MootcourtError
from core.progress import Progress, within
from core.summaries.card import SUMMARY_CARD
from core.summaries.config import Selector, SummarizerConfig
from core.summaries.report import SUMMARY_REPORT, SummaryLine, SummaryReport
from mootcourt import __version__
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.models import summarizers
from mootcourt.services.reports import reports
from mootcourt.services.summaries import summary_training
from mootcourt.services.summaries.summary_evaluation import score_systems
from mootcourt.services.summaries.summary_training import SummaryPlan
from trainers.summaries.data import divide
from trainers.summaries.settings import SummarySettings


@dataclass(frozen=True)
class _System:
    name: str
    tables: tuple[int, ...]
    model: str = ""
    over: str | None = None
    """What its gain is measured from."""
    changes: dict[str, Any] = field(default_factory=dict)


_NAMES = {"linear": "Linear", "lstm": "LSTM", "transformer": "Transformer"}
_BACKBONE, _UNIFIED = "Transformer", "Transformer + PPO"
_UNTRAINED = {
    "casesummarizer": ("CaseSummarizer", 1),
    "rbm": ("RBM", 1),
    "lead": ("Lead-m", 2),
    "longest": ("Longest-m", 2),
    "oracle": ("Oracle (sees the reference)", 2),
}
_VARIANTS = [
    _System("REFRESH", (2,), over=_BACKBONE, changes={"method": "refresh"}),
    _System("ROUGE-L reward", (2,), over=_BACKBONE, changes={"reward": "rouge-l"}),
    _System("DSR reward", (2,), over=_BACKBONE, changes={"reward": "dsr"}),
    # Each of its summaries costs passes of a language model.
    _System("BLANC reward", (2,), over=_BACKBONE, changes={"reward": "blanc", "samples": 4}),
    _System("Without the KL reward", (3,), over=_UNIFIED, changes={"kl": 0.0}),
    _System("REINFORCE for PPO", (3,), over=_UNIFIED, changes={"method": "reinforce"}),
    _System("Without R_kw", (3,), over=_UNIFIED, changes={"keyword_weight": 0.0}),
    _System("Without R_seq", (3,), over=_UNIFIED, changes={"sequence_weight": 0.0}),
]


def make_report(
    sources: Sequence[Data],
    design: SummarizerConfig,
    settings: SummarySettings,
    trained: Sequence[str],
    folder: Path,
    progress: Progress,
) -> SummaryReport:
    """Of the `trained` summarizers or, without any, of the paper's whole grid."""
    for source in sources:
        if not (settings.held_out or any(case.split == "test" for case in source.cases)):
            raise MootcourtError(f"{source.notes.name} has no test split.")
    report = SummaryReport(mootcourt=__version__, lines=[])
    with reports.writing_to(folder, SUMMARY_REPORT), summary_training.open_store() as store:
        for source in sources:
            pairs = divide(source.cases, settings.held_out, settings.max_cases)
            plan = SummaryPlan(pairs, source.notes, design, settings)
            systems = _given(trained) if trained else _grid(plan, folder / "models", progress)
            loaded = [
                replace(summarizers.load(system.model, progress, store), name=system.name)
                for system in systems
            ]
            scored = {
                m.system: m
                for m in score_systems(loaded, pairs.test, plan.sentences, store, progress)
            }
            report.lines.extend(
                SummaryLine(
                    data=source.notes.name,
                    tables=system.tables,
                    score=scored[system.name].score(plan.sentences, scored.get(system.over or "")),
                )
                for system in systems
            )
            reports.write(folder, report)
    return report


def _given(trained: Sequence[str]) -> list[_System]:
    first = Path(trained[0]).name
    named = {Path(model).name: model for model in trained}
    if len(named) < len(trained):
        raise MootcourtError("Two of the models have the same name.")
    named |= {name: model for model, (name, _) in _UNTRAINED.items()}
    return [_System(n, (0,), model, None if n == first else first) for n, model in named.items()]


def _grid(plan: SummaryPlan, folder: Path, progress: Progress) -> list[_System]:
    def trained(system: _System, design: SummarizerConfig, start: _System | None) -> _System:
        changes = {"method": "ppo" if start else "supervised"} | system.changes
        if "reward" not in plan.settings.model_fields_set:
            changes = {"reward": "unified"} | changes
        own = replace(
            plan,
            design=design,
            settings=plan.settings.model_copy(update=changes),
            start_from=Path(start.model) if start else None,
        )
        destination = folder / f"{own.settings.method}-{own.identity}"
        if not (destination / SUMMARY_CARD).exists():
            summary_training.train(own, destination, False, within(system.name, progress), False)
        return replace(system, model=str(destination))

    systems = [
        _System(name, (table,), model, _BACKBONE) for model, (name, table) in _UNTRAINED.items()
    ]
    for selector in get_args(Selector):
        name, design = _NAMES[selector], plan.design.model_copy(update={"selector": selector})
        tables = (1, 2, 3) if name == _BACKBONE else (1,)
        supervised = trained(_System(name, tables), design, None)
        reinforced = _System(f"{name} + PPO", tables, over=name)
        systems += [supervised, trained(reinforced, SummarizerConfig(), supervised)]
    return systems + [
        trained(variant, SummarizerConfig(), supervised)
        for variant in _VARIANTS
        if plan.notes.name == PESC.name or variant.changes.get("reward") not in ("dsr", "blanc")
    ]
