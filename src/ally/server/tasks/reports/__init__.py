"""Summaries that read across features: token use, projects at a glance, and reports."""
