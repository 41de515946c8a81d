"""The workbench's technical words, for the home page and for help beside a control."""

GLOSSARY = {
    "Case": "The text that a model is given: best the facts, without the outcome.",
    "Model": "A program that has learned from decided cases. Each has a card with its scores and "
    "limits. One whose name ends in -linear is a simple baseline, for comparison.",
    "Label": "The answer that a case has, such as “violation”.",
    "Question": "Where several labels can apply to a case, such as the articles that were "
    "violated, a model answers yes or no for each. A heatmap or an attack is about one of these "
    "questions.",
    "Attack": "A search for a few changes to a case that change a model's answer. If it succeeds, "
    "the case has flipped; if not, it has held.",
    "What may change": "Wording says the same thing in other words. Routine details are sentences "
    "that bear on no outcome, such as who appeared for a party, and private persons' names.",
    "Recipe": "A way to attack: where changes come from, and how they are tried.",
    "Legal guard": "It leaves negations, numbers, roles, quotations and terms of art alone, and "
    "allows only changes that fit their sentence. Without it, many changes are nonsense.",
    "Data set": "Cases with their labels, split into those that train a model, those that choose "
    "its best version (dev), and those that test it.",
    "Campaign": "The same attack on many cases of a data set.",
    "Study": "A sample of flips, which annotators rate: does the rewording keep the meaning?",
    "Hardening": "Training a model on reworded cases too, so that it is harder to flip.",
    "SL and RL": "Supervised learning imitates chosen sentences; reinforcement learning goes on "
    "to improve the summary as a whole.",
}
