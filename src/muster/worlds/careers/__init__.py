"""Careers from TOML: Book 1, the broad tables over it, and a world over either.

The layers are merged as plain TOML (`overlay`), and the result is checked and resolved once
(`book`, `career`, `tables`, `notation`), with every error traced to its key (`keys`).
"""
