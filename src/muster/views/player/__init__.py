"""Everything that a player is shown. Each type is built only from what players may see.

A new kind of event stays secret until it is listed in `chronicle.py`. Nothing that a player sees,
even a count or a time, may change when a secret event is recorded.
"""
