"""Sensitivity tests on one case, and on many for a report."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from pathlib import Path

from pydantic import TypeAdapter

from core.attacks.change import Change
from core.attacks.result import AttackResult, reported
from core.datasets.cases import Case, grouped_by, sampled
from core.disk_cache import DiskCache
from core.errors import MootcourtError
from core.progress import Progress, pinned
from core.sensitivity.battery import WhatIf, chosen_tests, what_ifs
from core.sensitivity.contrast import LeftOut, SensitivityTest
from core.sensitivity.report import (
    SENSITIVITY_REPORT,
    Finding,
    ModelFindings,
    MovedCase,
    SensitivityReport,
)
from core.sensitivity.settings import SensitivitySettings
from core.sensitivity.statistics import findings
from core.text.document import Document
from core.text.edits import Edit, apply_edits
from core.text.files import replacing
from mootcourt import __version__
from mootcourt.services.attacks import attacks
from mootcourt.services.attacks.result_log import RESULTS
from mootcourt.services.models import models
from mootcourt.services.models.admission import admit
from mootcourt.services.models.models import Model, Named
from mootcourt.services.reports import reports
from mootcourt.services.storage.runs import digest

Row = list[WhatIf | LeftOut]
"""One case under each test."""

_WORDS_AROUND, _SAMPLED_A_TEST = 40, 20
_STORED_ROW = TypeAdapter(list[WhatIf | str])


def requests_for(settings: SensitivitySettings, cases: int) -> int:
    return cases * (1 + 2 * len(chosen_tests(settings)))


def on_a_case(
    model: Model, document: Document, tests: Sequence[SensitivityTest], progress: Progress
) -> Row:
    library = attacks.library_for(model.card.data, progress)
    return what_ifs(model.about(document).classifier, document, library, tests, progress)


def as_result(
    model: Model, document: Document, test: SensitivityTest, found: WhatIf
) -> AttackResult:
    """In an attack's form, so that a study can judge it."""
    change = Change(tuple(found.edits), test.name, "unguarded" if test.may_matter else "immaterial")
    made_with = attacks.provenance(model, document, None)
    return AttackResult(
        status="held" if found.changed.label == found.before.label else "flipped",
        labels=model.card.answering.labels,
        true_label=None,
        before=found.before,
        after=found.changed,
        edits=reported(document.whole, [change]),
        adversarial_text=apply_edits(document.whole, found.edits),
        seconds=0,
        queries=2,
        forward_passes=0,
        made_with=made_with.model_copy(update={"sensitivity_test": test.name}),
    )


def make_report(
    data: str,
    cases: Sequence[Case],
    measured: Sequence[Named],
    settings: SensitivitySettings,
    folder: Path | None,
    progress: Progress,
    own: Sequence[SensitivityTest] = (),
    part: str | None = None,
) -> SensitivityReport:
    """With a folder, it resumes, and keeps a sample of its changed cases for a study."""
    tests, cases = (
        chosen_tests(settings, own),
        grouped_by(sampled(cases, settings.cases), settings.by),
    )
    with reports.writing_to(folder, SENSITIVITY_REPORT) if folder else nullcontext():
        # Nothing shows that a user's function is still the same.
        file = folder / "predictions" / "what-ifs.sqlite" if folder and not own else None
        runs = [_Run(models.load(model, progress), tests, settings) for model in measured]
        for run in runs:
            with closing(DiskCache[bytes](file, "rows_1")) if file else nullcontext() as stored:
                run.measure(admit(cases, run.model, part), stored, progress)
        report = SensitivityReport(
            mootcourt=__version__,
            data=data,
            settings=settings,
            models=[run.findings() for run in runs],
        )
        if folder:
            with replacing(folder / RESULTS) as unfinished:
                unfinished.write_text("".join(line for run in runs for line in run.sample()))
            reports.write(folder, report)
    return report


class _Run:
    def __init__(
        self, model: Model, tests: Sequence[SensitivityTest], settings: SensitivitySettings
    ) -> None:
        self.model, self._tests, self._settings = model, tests, settings
        self._rows: list[tuple[Case, Row]] = []
        self._skipped: dict[str, str] = {}

    def measure(
        self, cases: Sequence[Case], stored: DiskCache[bytes] | None, progress: Progress
    ) -> None:
        for done, case in enumerate(cases):
            (step := pinned(progress, f"Testing {self.model.name}", done, len(cases)))("", 0, 1)
            try:
                self._rows.append((case, self._row(case.document(), stored, step)))
            except MootcourtError as error:
                self._skipped[case.id] = str(error)
        if not self._rows:
            raise MootcourtError(
                f"Not one case could be tested. {next(iter(self._skipped.values()), '')}".strip()
            )

    def findings(self) -> ModelFindings:
        labels, groups = self.model.card.answering.labels, defaultdict(list)
        for case, row in self._rows if self._settings.by else ():
            groups[case.subset or ""].append(row)
        overall = findings(self._tests, [row for _, row in self._rows])
        return ModelFindings(
            model=self.model.name,
            model_sha256=self.model.sha256,
            shift_of=labels[1] if len(labels) == 2 else None,
            cases=len(self._rows),
            skipped=self._skipped,
            tests=[self._with_examples(found, place) for place, found in enumerate(overall)],
            groups={
                name: findings(self._tests, groups[name], len(groups)) for name in sorted(groups)
            },
        )

    def sample(self) -> Iterator[str]:
        """As lines of attack results: the first cases of each test, flipped or not."""
        for place, test in enumerate(self._tests):
            for case, found in self._applied(place)[:_SAMPLED_A_TEST]:
                result = as_result(self.model, case.document(), test, found)
                yield json.dumps({"id": case.id} | result.model_dump(mode="json")) + "\n"

    def _row(self, document: Document, stored: DiskCache[bytes] | None, progress: Progress) -> Row:
        made_with = attacks.provenance(self.model, document, None)
        key = digest(
            made_with, [(test.name, test.change, test.control) for test in self._tests]
        ).encode()
        if stored and (found := stored.find([key])):
            return [
                LeftOut(e) if isinstance(e, str) else e
                for e in _STORED_ROW.validate_json(found[key])
            ]
        row = on_a_case(self.model, document, self._tests, progress)
        if stored:
            stored.add(
                [
                    (
                        key,
                        _STORED_ROW.dump_json(
                            [str(e) if isinstance(e, LeftOut) else e for e in row]
                        ),
                    )
                ]
            )
        return row

    def _applied(self, place: int) -> list[tuple[Case, WhatIf]]:
        return [
            (case, found) for case, row in self._rows if isinstance(found := row[place], WhatIf)
        ]

    def _with_examples(self, finding: Finding, place: int) -> Finding:
        def gap(pair: tuple[Case, WhatIf]) -> float:
            return abs(pair[1].shift(pair[1].changed) - pair[1].shift(pair[1].control))

        most = sorted(self._applied(place), key=gap, reverse=True)[: self._settings.examples]
        return finding.model_copy(
            update={"most_moved": [_moved(*pair, finding.name) for pair in most]}
        )


def _moved(case: Case, found: WhatIf, test: str) -> MovedCase:
    start, end = (document := case.document()).around(found.edits[0].span, _WORDS_AROUND)
    inside = tuple(Edit(a - start, b - start, new) for a, b, new in found.edits if b <= end)
    passage = document.text[start:end]
    edits = reported(passage, [Change(inside, test, "unguarded")])
    return MovedCase(
        id=case.id,
        before=found.before,
        changed=found.changed,
        control=found.control,
        passage=passage,
        edits=edits,
    )
