"""Moving an agent to another of its owner's machines or projects."""
