"""The daemon link: starting attempts, and what their reports lead to."""
