"""Models as ZIP files. Only JSON, vocabularies and safetensors go in or come out."""

import io
import json
import re
import shutil
import tempfile
import uuid
import zipfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from core.encoders.hub import SHARD, pretrained_folder, revision_of, weight_files
from core.encoders.loading import building
from core.encoders.names import HUB_NAME
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.external.huggingface import card_of
from core.judgment.folder import (
    BASELINE,
    CARD,
    load_model,
    read_card,
    read_seen,
    write_model,
    write_seen,
)
from core.progress import Progress
from core.summaries.card import SUMMARY_CARD
from core.text.archives import Member, members_of
from core.text.files import decode, load
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.models import catalogue, summarizers
from mootcourt.services.storage import encoder_folders
from mootcourt.services.storage.artifacts import publish, scratch
from mootcourt.services.storage.encoder_folders import IMPORTED
from mootcourt.services.storage.home import home

_ENCODER = "encoder"
_HARMLESS = re.compile(
    rf"(?:(?:{BASELINE}|{_ENCODER})/)?(?:(?:weights|seen|model)\.safetensors|{SHARD}"
    r"|vocab\.txt|merges\.txt|(?:spiece|spm|tokenizer|sentencepiece\.bpe)\.model"
    r"|(?:card|summarizer|config|tokenizer|tokenizer_config|special_tokens_map|added_tokens|vocab"
    r"|model\.safetensors\.index)\.json)"
)
# With these, transformers can be told to fetch code or to read other files.
_DIRECTIVE = re.compile(r"^_|auto_map|implementation|quantization|_files?$|_weights$|custom_")


def export_model(actor: Actor, name: str) -> bytes:
    """An encoder from a local folder goes with it; one from the hub does not."""
    require(actor, "researcher")
    if not (card := catalogue.cards().get(name)):
        raise MootcourtError(f"There is no model “{name}”.")
    if isinstance(card, Card) and card.design.address:
        raise MootcourtError("A chat model is not exported: connect it on the other installation.")
    folder = catalogue.folder_of(name)
    encoder = Path(
        encoder_folders.encoder_in(folder / (CARD if isinstance(card, Card) else SUMMARY_CARD))
    )
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    with (
        tempfile.TemporaryDirectory() as spare,
        zipfile.ZipFile(packed := io.BytesIO(), "w") as archive,
    ):
        if encoder.is_absolute():
            files |= {f"{_ENCODER}/{p.name}": p for p in _portable(encoder, Path(spare)).iterdir()}
        for inner, path in files.items():
            if inner in (CARD, SUMMARY_CARD) and encoder.is_absolute():
                archive.writestr(f"{name}/{inner}", encoder_folders.with_encoder(path, _ENCODER))
            elif _HARMLESS.fullmatch(inner):
                archive.write(path, f"{name}/{inner}")
    return packed.getvalue()


def _portable(encoder: Path, spare: Path) -> Path:
    """Itself or, if its weights or its tokenizer are in another form, a copy in `spare`."""
    if (
        weight_files(encoder)
        and any(encoder.glob("*.model")) | (encoder / "tokenizer.json").is_file()
    ):
        return encoder
    from core.encoders.pretrained import load_pretrained  # Imports PyTorch.

    with building:
        tokenizer, backbone = load_pretrained(encoder)
    tokenizer.save_pretrained(spare)
    backbone.save_pretrained(spare, max_shard_size="1000GB")
    return spare


def import_model(sources: Sequence[Path], destination: Path, progress: Progress) -> None:
    """An exported model, or a Hugging Face sequence classifier: as a ZIP, a folder or its files."""
    _check_unused(destination)
    encoder = home() / "encoders" / f"{IMPORTED}{uuid.uuid4().hex[:12]}"
    with scratch(destination.parent) as place:
        progress("Unpacking", 0, 1)
        _unpack(sources, model := place / destination.name)
        try:
            progress("Trying the model", 0, 1)
            _settle(model, encoder, progress)
            publish(model, destination)
        except BaseException as error:
            shutil.rmtree(encoder, ignore_errors=True)
            if isinstance(error, MootcourtError | MemoryError) or not isinstance(error, Exception):
                raise
            raise MootcourtError("The model's files are damaged or incomplete.") from error


def import_from_the_hub(name: str, destination: Path, progress: Progress) -> None:
    """Its files stay in the download cache. The card names their commit."""
    _check_unused(destination)
    source = pretrained_folder(name, None, progress)
    with scratch(destination.parent) as place:
        progress("Trying the model", 0, 1)
        _convert(source, model := place / destination.name, name)
        _try(model, progress)
        publish(model, destination)


def _check_unused(destination: Path) -> None:
    if destination.exists():
        raise MootcourtError(f"There is a model called {destination.name}: choose another name.")


def _convert(source: Path, destination: Path, encoder: str) -> None:
    """A Hugging Face classifier as a model's folder. `encoder` is how `source` is found again."""
    card, weights = card_of(source), {}
    if card.design.has_encoder:
        from core.judgment.external.transformers_model import network_of  # Imports PyTorch.

        weights = {name: w.numpy() for name, w in network_of(card, source).tuned_weights().items()}
    design = card.design.model_copy(update={"encoder": encoder})
    found = {"design": design, "encoder_revision": revision_of(encoder, source)}
    write_model(destination, card.model_copy(update=found), weights)
    write_seen(destination, [])


def _unpack(sources: Sequence[Path], folder: Path) -> None:
    with ExitStack() as stack:
        members: list[Member] = [m for s in sources for m in stack.enter_context(members_of(s))]
        paths = [PurePosixPath(member.name) for member in members]
        marks = [path for path in paths if path.name in (CARD, SUMMARY_CARD, "config.json")]
        if not marks:
            raise MootcourtError("These files hold no card.json or config.json, so no model.")
        root = min(marks, key=lambda path: len(path.parts)).parent
        for member, path in zip(members, paths, strict=True):
            inner = path.relative_to(root).as_posix() if path.is_relative_to(root) else ""
            if _HARMLESS.fullmatch(inner):
                (folder / inner).parent.mkdir(parents=True, exist_ok=True)
                with member.open() or io.BytesIO() as stream, (folder / inner).open("wb") as file:
                    shutil.copyfileobj(stream, file)
    if not any(folder.glob("*.safetensors")):
        raise MootcourtError(
            "The weights must be .safetensors files. A pickle (.bin, .pt) can run code, so it "
            "is not read."
        )


def _settle(model: Path, encoder: Path, progress: Progress) -> None:
    """Put its own encoder, if it has one, in that place, and see that the model loads."""
    card = next((model / name for name in (CARD, SUMMARY_CARD) if (model / name).exists()), None)
    if (own := model / _ENCODER if card else model).is_dir():
        for file in own.glob("*config.json"):
            fields = json.loads(decode(load(file))).items()
            file.write_text(json.dumps({k: v for k, v in fields if not _DIRECTIVE.search(k)}))
        for file in own.glob("special_tokens_map.json"):
            fields = json.loads(decode(load(file))).items()
            file.write_text(json.dumps({k: v for k, v in fields if re.search("_tokens?$", k)}))
        encoder.parent.mkdir(exist_ok=True)
        own.rename(encoder)
    if not card:
        _convert(encoder, model, str(encoder))
    elif card.name == CARD and read_card(model).design.address:
        raise MootcourtError("A chat model is not imported: an admin connects it.")
    elif encoder.exists():
        card.write_text(encoder_folders.with_encoder(card, str(encoder)), encoding="utf-8")
    elif (named := encoder_folders.encoder_in(card)) and not HUB_NAME.fullmatch(named):
        raise MootcourtError("The model names an encoder in a folder that did not come with it.")

    read_seen(model)
    if card and card.name == SUMMARY_CARD:
        summarizers.load(str(model), progress)
    else:
        _try(model, progress)


def _try(model: Path, progress: Progress) -> None:
    load_model(model, progress).score(["The appeal is dismissed."])
    if (model / BASELINE).is_dir():
        if not read_card(model / BASELINE).design.is_baseline:
            raise MootcourtError("The model's baseline is not a linear model.")
        load_model(model / BASELINE)
