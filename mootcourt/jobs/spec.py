"""What every job has."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field

from core.errors import MootcourtError
from core.progress import Progress
from mootcourt.services.storage.kinds import Artifact

Lane = Literal["models", "files"]
"""Files have a queue of their own, so that an import does not wait for a training."""
Upload = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class JobSpec(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """Services are imported when it runs, so that the command's help and a worker stay light."""

    lane: ClassVar[Lane] = "models"
    verb: ClassVar[str]
    makes: ClassVar[Artifact]
    also_makes: ClassVar[tuple[Artifact, ...]] = ()

    name: str | None = None
    output: Path | None = None
    directory: Path | None = None
    """Where the command was given, and so where its relative paths start."""
    upload: Upload | None = None

    @property
    def title(self) -> str:
        return f"{self.verb} {self.name or self.folder.name}"

    @property
    def folder(self) -> Path:
        from mootcourt.services.storage.artifacts import folder_for

        if (self.name is None) == (self.output is None):
            raise MootcourtError("Give either a --name or an --output folder.")
        return self.output.resolve() if self.output else folder_for(self.makes, self.name or "")

    @property
    def gpus(self) -> int:
        """How many it would use."""
        return int(self.lane == "models")

    def check(self) -> None:
        """Refuse whatever can be refused without reading all the data."""

    def run(self, progress: Progress) -> str:
        """Gives a sentence on the result. After an interruption, it goes on where it was."""
        raise NotImplementedError

    def as_json(self) -> dict[str, Any]:
        """Without what was left to its default, which a preset or an earlier model may set."""
        dumped = self.model_dump(mode="json", exclude_unset=True)
        return dumped | self.model_dump(include={"kind"})
