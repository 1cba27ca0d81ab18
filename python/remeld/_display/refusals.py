"""A refusal that Python holds, which may be in a plugin's words, as JSON."""

from remeld._display import documents
from remeld._play.card_lists import with_tiles, words
from remeld._play.refusal import Refusal


def refusal_document(refusal: Refusal, tiles: bool) -> documents.Refusal:
    message, *choices = (with_tiles(text) if tiles else text for text in (refusal.message, *refusal.choices))
    return documents.Refusal(refusal.code, message, words(refusal.cards, tiles), choices)
