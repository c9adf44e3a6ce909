"""Errands: requests to a machine outside any run, whose caller waits for the answer."""
