"""Accounts and attack results for tests of what is stored."""

from core.attacks.recipes import recipe_for
from core.attacks.result import AttackResult, Provenance, ReportedEdit
from core.attacks.settings import AttackSettings
from core.judgment.outcome import Outcome
from core.text.edits import apply_edits
from db.tables import User
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.storage.database import writing

TEXT = "The hearing began late. The tenant got a big *award* of <b>$500</b> in case {}."
SWAPS = [("began", "started"), ("big", "large")]
MANY_SWAPS = [*SWAPS, ("late", "tardy"), ("tenant", "lessee"), ("got", "won"), ("case", "suit")]


def person(name, role="annotator"):
    """Without a password, which is slow to hash."""
    with writing() as session:
        session.add(user := User(name=name, folded_name=name, role=role, password_hash=""))
    return Actor(user.id, name, role)


def attack(number, status="flipped", model="hidden-model", recipe="guided", swaps=SWAPS):
    text, settings = (
        TEXT.format(chr(97 + number % 26) * (1 + number // 26)),
        AttackSettings(recipe=recipe),
    )
    edits = [
        ReportedEdit(
            start=text.index(a), end=text.index(a) + len(a), original=a, replacement=b, change=n
        )
        for n, (a, b) in enumerate(swaps[::-1])
    ]
    digests = {"model_sha256": "0", "text_sha256": str(number), "word_lists_sha256": "0"}
    result = AttackResult(
        status=status,
        labels=("calm", "grave"),
        true_label=0,
        before=Outcome(label=0, label_name="calm", probabilities=[0.9, 0.1]),
        after=Outcome(label=1, label_name="grave", probabilities=[0.4, 0.6]),
        edits=edits,
        adversarial_text=apply_edits(text, [reported.edit for reported in edits]),
        seconds=1,
        queries=1,
        forward_passes=1,
        made_with=Provenance(
            mootcourt="0", model=model, recipe=recipe_for(settings), settings=settings, **digests
        ),
    )
    return f"attacked-{number}", result


def results_file(attacks):
    return "".join(f'{{"id": "{name}", {r.model_dump_json()[1:]}\n' for name, r in attacks).encode()
