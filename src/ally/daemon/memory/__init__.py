"""A project's memory: the archive, its digest, the Markdown files, and what a run is given."""
