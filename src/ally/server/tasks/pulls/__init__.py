"""Pull requests, and their projects' forges, as their machines last saw them."""
