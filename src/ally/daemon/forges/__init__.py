"""GitHub and Gitea, as the owner's own login sees them."""
