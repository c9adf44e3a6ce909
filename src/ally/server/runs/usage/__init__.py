"""Token use, its cost, and agents' daily budgets."""
