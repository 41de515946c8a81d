"""A flat or hierarchical network as a classifier: exact scores, gradients and estimates."""

from core.judgment.gradients import ReadingWithGradients
from core.judgment.scoring import NeuralScorer
from core.judgment.screen import SwapScreen
from core.progress import Progress, ignore_progress


class NeuralClassifier(NeuralScorer):
    def read(self, text: str, progress: Progress = ignore_progress) -> ReadingWithGradients:
        return ReadingWithGradients(self, text, progress)

    def screen(self) -> SwapScreen | None:
        return SwapScreen(self) if self.network.encoder.shows_attention else None
