"""Measuring the legal plays that bots and masks miss under a veto, which the search cannot see into."""
