"""An attack's result in plain words, the same on the page, in its report and in the terminal."""

from collections import Counter
from collections.abc import Mapping

from core.attacks.change import Kind
from core.attacks.levels import Level
from core.attacks.recipes import Recipe
from core.attacks.result import AttackResult, ReportedChange, Status
from core.attacks.settings import AttackSettings
from mootcourt.presentation.wording import LEVEL_NAMES, count, describe_outcome, listed

STATUS_NAMES: dict[Status, str] = {
    "flipped": "Flipped",
    "held": "Held against this search",
    "out_of_budget": "Unfinished",
    "already_wrong": "Already wrong",
    "unconfirmed": "Not confirmed",
}
WHAT_MAY_CHANGE: dict[Level, str] = {
    "immaterial": "Wording and routine details",
    "wording": "Wording alone",
    "unguarded": "Any word, without the legal guard",
}

# What was done, and to what.
_DEEDS: dict[str, tuple[str, str]] = {
    Kind.ADDED: ("adding", "routine sentence"),
    Kind.DROPPED: ("dropping", "routine sentence"),
    Kind.MOVED: ("moving", "routine sentence"),
    Kind.NAME: ("replacing", "name"),
    Kind.TERM: ("replacing", "term"),
    Kind.STRUCTURE: ("recasting", "sentence"),
    Kind.PHRASE: ("rewording", "phrase"),
    Kind.SYNONYM: ("swapping", "word"),
    Kind.NOTATION: ("changing", "house style"),
    Kind.TYPO: ("mistyping", "word"),
    Kind.OWN: ("making", "hand edit"),
}
_OTHER_DEED = "making", "change"
_MOST_DEEDS = 3
_NUMBERS = "one two three four five six seven eight nine".split()
_SETTINGS_TOLD_APART = {"recipe", "guard", "changes", "guide"}


def status_name(result: AttackResult) -> str:
    if result.status != "held":
        return STATUS_NAMES[result.status]
    if result.after.label != result.before.label:
        return "Not the label aimed at"
    if result.revision:
        return "Not flipped"
    return "Stopped at its limit" if result.reached_limit else STATUS_NAMES["held"]


def describe_result(result: AttackResult) -> str:
    return (f"On “{result.question}”: " if result.question else "") + _what_happened(result)


def _what_happened(result: AttackResult) -> str:
    before, after = describe_outcome(result.before), describe_outcome(result.after)
    if result.status == "already_wrong":
        return f"The model answers {before} with no change at all, and that is already wrong."
    if result.status == "unconfirmed" and (repeats := result.repeats):
        return (
            f"The answer went from {before} to {after}, but {repeats.changed} of {repeats.asked} "
            "repeated requests got another answer. So the changes may not be the cause."
        )
    if result.status == "out_of_budget":
        return (
            f"The search was cut short after {count(len(result.changes), 'change')}, with the "
            f"answer at {after}. That says nothing about how robust the model is."
        )
    if not result.edits:
        if result.revision:
            return f"With no change, the answer is {before}."
        return (
            f"No change was found that weakens the answer of {before}. Another search may find one."
        )
    if result.after.label != result.before.label:
        return f"{_deeds(result)} changed the answer from {before} to {after}."
    moved = f"{_deeds(result)} took the answer from {before} to {after}."
    if result.revision:
        return moved
    if result.reached_limit:
        return f"{moved} The search was allowed no more changes, and might flip it with more."
    return f"{moved} Another search may flip it."


def describe_origin(result: AttackResult) -> str:
    """The model and the settings that made it, and what a visitor has done to it since."""
    if not (made := result.made_with):
        return ""
    facts = [f"Model {made.model}"]
    if (revision := result.revision) and revision.replayed_from:
        facts = [f"Replayed on {made.model}, from {revision.replayed_from}"]
    if made.recipe and made.settings:
        recipe = [f"recipe {made.recipe.name}"] * (made.recipe.name != AttackSettings().recipe)
        facts += [allowed_by(result), *recipe, *other_settings(made.settings)]
    facts += [f"ordered by {made.guide}"] * bool(made.guide) + made.own_parts
    if result.repeats and not result.repeats.changed:
        facts.append(f"confirmed by {count(result.repeats.asked, 'repeated request')}")
    if revision and revision.is_reworded:
        facts.append("reworded by hand")
    if revision and revision.switched_off:
        facts.append(f"{count(revision.switched_off, 'change')} switched off")
    if not revision:
        facts += [f"{result.seconds:.1f} seconds", count(result.queries, "query")]
    return " · ".join(facts)


def allowed_by(result: AttackResult) -> str:
    """What its search might change."""
    recipe = result.made_with and result.made_with.recipe
    if isinstance(recipe, Recipe) and recipe.guard and not recipe.changes:
        return "Single words, under the legal guard"
    return WHAT_MAY_CHANGE[recipe.level if recipe else "unguarded"]


def other_settings(settings: AttackSettings) -> list[str]:
    given = settings.model_dump(exclude_defaults=True, exclude=_SETTINGS_TOLD_APART)
    return [f"{name.replace('_', ' ')} {value}" for name, value in given.items()]


def describe_swap(change: ReportedChange) -> str:
    lost, gained = change.swap
    return f"{lost} → {gained}".strip()


def describe_kind(change: ReportedChange) -> str:
    kind, level = change[0].kind, change[0].level
    places = (
        f", in {len(change)} places"
        if kind in (Kind.NAME, Kind.TERM, Kind.NOTATION) and change[1:]
        else ""
    )
    return f"{kind}{places}" + (f" · {level}" if level and kind != Kind.OWN else "")


def comparison_rows(results: Mapping[str, AttackResult]) -> list[dict[str, str]]:
    return [
        {
            "Version": name,
            "Outcome": status_name(result),
            "Answer after": describe_outcome(result.after),
            "Changes": str(len(result.changes)),
            "Furthest level": LEVEL_NAMES[result.level].split()[0] if result.edits else "",
            "Queries": f"{result.queries:,}",
            "Seconds": f"{result.seconds:.1f}",
        }
        for name, result in results.items()
    ]


def _deeds(result: AttackResult) -> str:
    """Such as "Adding one routine sentence and rewording two phrases"."""
    done = Counter(_DEEDS.get(change[0].kind, _OTHER_DEED) for change in result.changes)
    if len(done) > _MOST_DEEDS:
        noun = "rewording" if result.level == "wording" else "change"
        done = Counter({("making", noun): done.total()})
    parts = [f"{verb} {_counted(number, noun)}" for (verb, noun), number in done.items()]
    return listed(parts).capitalize()


def _counted(number: int, noun: str) -> str:
    digits, nouns = count(number, noun).split(" ", 1)
    return f"{_NUMBERS[number - 1] if number <= len(_NUMBERS) else digits} {nouns}"
