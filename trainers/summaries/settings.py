"""What a user can set for training a summarizer."""

from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from trainers.presets import RunSettings

USUAL_SENTENCES = 8


class SummarySettings(RunSettings, frozen=True):
    PRESETS: ClassVar[dict[str, dict[str, Any]]] = {
        "smoke": {"max_cases": 20, "epochs": 2},
        "paper": {
            "batch_size": 256,
            "learning_rate": 1e-5,
            "policy_learning_rate": 1e-5,
            "reward": "unified",
        },
    }

    method: Literal["supervised", "ppo", "reinforce", "refresh"] = Field(
        "supervised", description="All but supervised go on from a supervised model."
    )
    preset: Literal["recommended", "smoke", "paper"] = Field(
        "recommended", description="Sets whatever is not given. smoke only shows that it runs."
    )
    epochs: int = Field(6, ge=1, description="Passes over the training documents.")
    sentences: int | None = Field(
        None, ge=1, description=f"A summary's length, m: the corpus's own, or {USUAL_SENTENCES}."
    )
    held_out: int = Field(
        0, ge=0, description="Training documents that are kept out, and scored with the test split."
    )

    policy_learning_rate: float = Field(
        3e-4, gt=0, description="The selector's rate in all methods but supervised."
    )
    reward: Literal["rouge", "unified", "rouge-l", "dsr", "blanc"] = Field(
        "rouge",
        description="ppo, reinforce: what a summary earns. unified is the paper's, and is chosen "
        "by giving one of its weights. blanc is very slow.",
    )
    rouge_weight: float = Field(0.3, ge=0, description="unified: the weight of R_ROUGE.")
    keyword_weight: float = Field(0.4, ge=0, description="unified: the weight of R_kw.")
    sequence_weight: float = Field(0.3, ge=0, description="unified: the weight of R_seq.")
    reward_encoder: str = Field(
        "minilm-l3", description="The sentence encoder behind R_kw, R_seq and dsr."
    )
    language_model: str = Field("bert", description="blanc: the masked language model.")
    reward_scale: float = Field(100, gt=0, description="Multiplies the reward: 100 gives points.")
    kl: float = Field(0.05, ge=0, description="β, the price of leaving the supervised model.")
    samples: int = Field(32, ge=2, description="Summaries drawn of a document at each step.")
    temperature: float = Field(1.0, gt=0, description="Divides the scores when drawing.")
    passes: int = Field(2, ge=1, description="ppo: updates from the same summaries.")
    clip: float = Field(0.2, gt=0, description="ppo: how far a draw's probability may move.")

    @model_validator(mode="before")
    @classmethod
    def _weights_are_of_the_unified_reward(cls, given: dict[str, Any]) -> dict[str, Any]:
        is_weighed = any(name.endswith("_weight") for name in given)
        return {"reward": "unified"} | given if is_weighed else given

    @model_validator(mode="after")
    def _has_a_reward(self) -> Self:
        if not any(self.weights):
            raise ValueError("the reward's weights cannot all be 0")
        return self

    @property
    def weights(self) -> tuple[float, float, float]:
        return self.rouge_weight, self.keyword_weight, self.sequence_weight
