"""A flat or hierarchical network as a classifier: exact scores, gradients and estimates."""

from core.judgment.neural.estimator import NeuralSwapEstimator
from core.judgment.neural.gradients import ReadingWithGradients
from core.judgment.neural.scoring import NeuralScorer
from core.progress import Progress, ignore_progress


class NeuralClassifier(NeuralScorer):
    def read(self, text: str, progress: Progress = ignore_progress) -> ReadingWithGradients:
        return ReadingWithGradients(self, text, progress)

    def estimator(self) -> NeuralSwapEstimator | None:
        return NeuralSwapEstimator(self) if self.network.encoder.shows_attention else None
