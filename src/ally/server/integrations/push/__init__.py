"""Web Push: inbox entries, sent to the browsers that asked for them."""
