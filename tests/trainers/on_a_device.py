"""Every training method, heatmap, attack and summarizer on one device. test_devices.py runs it."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path

import torch
from transformers import BertConfig, BertForMaskedLM, T5Config, T5ForConditionalGeneration

import mootcourt
from core.attacks import recipes
from core.encoders import hardware
from core.judgment.config import ModelConfig
from tests import tiny
from trainers.classifiers import task
from trainers.classifiers.settings import TrainingSettings

TEXT = f"The applicant was born in 1981. {tiny.text(0, 50).capitalize()}"


def pretend():
    """Modules have taken these names already, so each is replaced wherever it is found."""
    from tests import second_device

    def choose_device(name="auto"):
        return second_device.DEVICE

    stand_ins = {hardware.choose_device: choose_device, hardware.free_bytes: lambda device: 2**30}
    for real, stand_in in stand_ins.items():
        for name, module in list(sys.modules.items()):
            if name.startswith(("core.", "trainers.")) and vars(module).get(real.__name__) is real:
                setattr(module, real.__name__, stand_in)
    os.environ["ACCELERATE_TORCH_DEVICE"] = str(second_device.DEVICE)
    return second_device.Active()


def classifiers(bert, translator):
    usual = tiny.SETTINGS.model_dump(exclude_unset=True) | {"device": "auto", "max_cases": 48}
    natural = tiny.train("natural", tiny.design(bert), TrainingSettings(**usual))
    usual |= {"epochs": 1, "natural_epochs": 0, "max_cases": 16}
    usual |= {"to_french": str(translator), "to_english": str(translator)}
    for method in ("adversarial", "algorithm-2", "backtranslation"):
        settings = TrainingSettings(**usual, method=method)
        tiny.train(method, ModelConfig(), settings, start_from=natural.folder)
    flat = tiny.design(bert, architecture="flat", lora_rank=0)
    return natural, tiny.train(
        "flat", flat, TrainingSettings(**usual | {"epochs": 6, "max_cases": 32})
    )


def run_out_of_memory_once():
    own_share = task._own_share

    def fail(run, *rest):
        task._own_share = own_share
        own_share(run, *rest)
        raise torch.OutOfMemoryError

    task._own_share = fail


def use(model, every_recipe):
    assert model.classifier.is_on_gpu
    for method in ("gradient", "deletion"):
        assert any(score for *_, score in mootcourt.explain(TEXT, model, method).words)
    assert mootcourt.attack(TEXT, model, guard=False, max_edits=4).result.edits
    for name in every_recipe:
        assert mootcourt.attack(TEXT[:90] + ".", model, recipe=name, max_edits=1).result.queries


def summarizers(bert, masked):
    few = {"epochs": 1, "max_cases": 4}
    for selector, tuning in [("linear", "lora"), ("transformer", "frozen"), ("lstm", "frozen")]:
        tiny.train_summarizer("sl", bert, {"selector": selector, "tuning": tuning}, **few)
    for changes in [
        *({"method": method} for method in ("reinforce", "refresh")),
        *({"method": "ppo", "reward": reward} for reward in ("unified", "dsr", "blanc")),
        {"method": "ppo"},
    ]:
        tiny.train_summarizer("rl", start_from="sl", language_model=str(masked), **few, **changes)
    found = mootcourt.summarize(tiny.summary_cases()[0].text, "sl", "rl", sentences=2)
    assert list(map(len, found.sentences.values())) == [2, 2]


def main(device, folder):
    bert = tiny.save_bert(folder / "bert")
    tiny.save_beside(
        bert, BertForMaskedLM, BertConfig(vocab_size=200, **tiny.SHAPE), folder / "masked"
    )
    shape = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    t5 = T5Config(vocab_size=200, decoder_start_token_id=0, **shape)
    tiny.save_beside(bert, T5ForConditionalGeneration, t5, folder / "t5")
    # The two recipes that need BERT get the tiny language model.
    ours = {name: r for name, r in recipes.RECIPES.items() if isinstance(r, recipes.Recipe)}
    for name in ("bae", "bert-attack"):
        small = ours[name].substitutes.model_copy(update={"model": str(folder / "masked")})
        recipes.RECIPES[name] = ours[name].model_copy(update={"substitutes": small})
    # If its first load comes after the device is registered, transformers leaves buffers empty.
    BertForMaskedLM.from_pretrained(folder / "masked")
    with pretend() if device == "pretended" else nullcontext():
        run_out_of_memory_once()
        natural, flat = classifiers(bert, folder / "t5")
        use(natural, ours)
        use(flat, ["guided"])
        summarizers(bert, folder / "masked")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
