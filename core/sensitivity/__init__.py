"""Whether an answer changes with what should not matter, beside a control of the same form."""
