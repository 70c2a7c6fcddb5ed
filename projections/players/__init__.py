"""The players' view: the party's numbers, foes in words, and nothing of anyone hidden.

It is built up from what may be said, never cut down from the GM's view, so whatever is new stays secret.
"""
