"""An agent's continuing engine context in a conversation."""
