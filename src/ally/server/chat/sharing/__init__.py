"""Grants: whose words an owner's private agents may read, and who may wake them."""
