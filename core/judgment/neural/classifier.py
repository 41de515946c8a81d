"""A flat or hierarchical network as a classifier: exact scores, gradients and estimates."""

from core.judgment.neural.estimator import SwapScreen
from core.judgment.neural.gradients import ReadingWithGradients
from core.judgment.neural.scoring import NeuralScorer
from core.progress import Progress, ignore_progress


class NeuralClassifier(NeuralScorer):
    def read(self, text: str, progress: Progress = ignore_progress) -> ReadingWithGradients:
        return ReadingWithGradients(self, text, progress)

    def screen(self) -> SwapScreen | None:
        return SwapScreen(self) if self.network.encoder.shows_attention else None
