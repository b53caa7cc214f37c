"""The verbs that themes are written in, and the general modifications.

Each file adds a few verbs to the class before it: refereeing, chance, asking, attacks. `Theme` has them all.
"""
