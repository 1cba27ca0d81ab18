"""A playtest: a few studies of a variant and its base, and what they tell its designer."""
