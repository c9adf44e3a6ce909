"""Where an engine and its commands run: the policy, the sandbox, and the ways out of it."""
