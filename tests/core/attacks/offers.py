"""What the guarded attack may do to a text, without a model."""

from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import recipe_for
from core.attacks.settings import AttackSettings
from core.datasets.cases import DataNotes
from core.text.document import Document
from core.text.edits import apply_edits
from mootcourt.services.attacks.attacks import library_for


def changes_to(text, *kinds, ticked=(), **settings):
    document = text if isinstance(text, Document) else Document(text)
    notes, chosen = DataNotes(name="made up", stock_sentences=ticked), AttackSettings(**settings)
    recipe, library, untouched = recipe_for(chosen), library_for(notes), PerturbedText(document)
    constraints, found = recipe.constraints(library, chosen), []
    masks = [constraint.mask(document) for constraint in constraints]
    for transformation in recipe.transformations(library, chosen):
        for site in transformation.sites(document):
            if not site.word or all(mask[site.word.number] for mask in masks):
                changes = [c for c in site.changes(untouched) if not kinds or c.kind in kinds]
                for constraint in constraints:
                    changes = changes and constraint.prefilter(untouched, changes)
                    changes = changes and constraint.filter(untouched, changes)
                found += changes
    return found


def versions_of(text, *kinds, **more):
    whole = text.whole if isinstance(text, Document) else text
    return {apply_edits(whole, change.edits) for change in changes_to(text, *kinds, **more)}
