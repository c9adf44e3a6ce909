"""A machine's part of a backup: making it, and having another home take that machine's place.

machine.json    which machine it was
home/           the parts of the Ally home that carry over, at their own paths

Each project has a record in `Home.restored`, where it waits until its folder is found.
"""
