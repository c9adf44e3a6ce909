"""Moving the base branch, and the owner's checkout with it: wholly, or not at all."""
