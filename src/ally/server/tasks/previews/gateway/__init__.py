"""The gateway, which serves each preview on an origin of its own.

    browser ── its port here ── a pipe that the daemon opens ── the dev server's port

It is no part of the API's application, so no route of Ally's exists on that origin.
"""
