"""The manual's reference lists, made from the code. `tests/test_docs.py` puts them in the pages."""
