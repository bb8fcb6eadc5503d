"""Programs written against release 0.1.0, which every later release must run.

These tests and tests/frozen/ are never rewritten to fit a change: if one fails, mend the product.
They use public names only, and hold no wording, no choice among ties, no seeded run and no speed.
"""
