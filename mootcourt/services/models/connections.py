"""Models that only answer: a chat server that is tried and stored, and a Python function."""

import hashlib
import uuid
from collections.abc import Sequence
from pathlib import Path

from core.datasets.cases import DataNotes
from core.errors import ModelUnreachable, MootcourtError
from core.judgment.card import Card, ServerTrial
from core.judgment.designs import ChatDesign, FunctionDesign
from core.judgment.external.function import Function, FunctionClassifier, classes_of
from core.judgment.external.replies import plain
from core.judgment.folder import CARD
from core.judgment.questions import Question
from core.judgment.scores import has_probabilities
from core.progress import Progress
from mootcourt.services.accounts.roles import COMMAND_LINE, Actor, require
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.services.models.models import Model
from mootcourt.services.storage.artifacts import check_free, folder_for, publish, scratch
from mootcourt.services.storage.kinds import Artifact

TRIAL_REQUESTS = 9
"""Each of three fictional samples is asked three times."""

_TRIAL_CHARACTERS = 1000


def wrap(
    function: Function, labels: Sequence[str] | None, several: bool, version: str | None
) -> Model:
    """Without a `version`, nothing says that it is the same as before, so no campaign resumes."""
    if not callable(function):
        raise MootcourtError("Give a function from a list of texts to their answers.")
    name = getattr(function, "__qualname__", type(function).__name__).rpartition("<locals>.")[2]
    names = _checked(classes_of(function) if labels is None else labels)
    card = Card(
        normaliser_version=0,
        design=FunctionDesign(name=name),
        labels=names,
        questions=(Question(),) * len(names) * several,
        data=DataNotes(name="unknown data"),
    )
    identity = repr((name, names, version or uuid.uuid4()))
    digest = hashlib.sha256(identity.encode()).hexdigest()
    return Model(name.strip("<>"), None, digest, FunctionClassifier(card, function))


def connect(
    actor: Actor,
    name: str,
    design: ChatDesign,
    question: str,
    labels: Sequence[str],
    replace: bool,
    progress: Progress,
) -> Card:
    """The server is tried on fictional text. Nothing is stored unless it answers."""
    is_from_a_page = require(actor, "admin") is not COMMAND_LINE
    if is_from_a_page and not (design.key_variable or "_API_KEY").endswith("_API_KEY"):
        raise MootcourtError(
            "On a page, the key's variable must have a name that ends in _API_KEY."
        )
    if not question.strip():
        raise MootcourtError("Give the question that the model is to answer.")
    destination, notes = (
        folder_for(Artifact.MODEL, name),
        DataNotes(name="unknown data", question=question.strip()),
    )
    check_free(destination, CARD, Artifact.MODEL, replace)
    card = Card(normaliser_version=0, design=design, labels=_checked(labels), data=notes)
    with scratch(destination.parent) as place:
        card = _tried(card, place, progress)
        (place / name).mkdir()
        card.write(place / name / CARD)
        check_free(destination, CARD, Artifact.MODEL, replace)
        publish(place / name, destination)
    return card


def _checked(labels: Sequence[str]) -> tuple[str, ...]:
    names = () if isinstance(labels, str) else tuple(str(label).strip() for label in labels)
    if len({plain(name) or name for name in names if name}) < max(2, len(names)):
        raise MootcourtError("Give a list of two or more different labels.")
    return names


def _tried(card: Card, place: Path, progress: Progress) -> Card:
    """Without the options that the server refuses, and with how steady its answers are."""
    from core.judgment.external.chat import KEPT, ChatClassifier  # Imports the API's client.
    from core.judgment.external.chat_server import OptionRefused

    design = card.design
    assert isinstance(design, ChatDesign)
    model, answers = ChatClassifier(card, place), []
    try:
        for done, sample in enumerate(sample_cases().values()):
            progress("Trying the server", done, len(sample_cases()))
            text = sample[:_TRIAL_CHARACTERS]
            answers.append([model.ask([text], repetition)[0] for repetition in range(3)])
    except OptionRefused as error:
        fewer = design.model_copy(
            update={"refused_options": (*design.refused_options, error.option)}
        )
        return _tried(card.model_copy(update={"design": fewer}), place, progress)
    except ModelUnreachable as error:
        raise MootcourtError(str(error).removesuffix(KEPT).strip()) from None
    logits = [a for own in answers for a in own if not isinstance(a, MootcourtError)]
    labels = [
        [None if isinstance(a, MootcourtError) else a.argmax() for a in own] for own in answers
    ]
    trial = ServerTrial(
        gives_probabilities=any(map(has_probabilities, logits)),
        unlabelled=TRIAL_REQUESTS - len(logits),
        repeats=sum(len(again) for _, *again in labels),
        changed=sum(label != first for first, *again in labels for label in again),
    )
    return card.model_copy(update={"trial": trial})
