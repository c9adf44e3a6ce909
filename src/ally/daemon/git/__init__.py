"""Git: a task's branch and worktree, and its commits, merges, diffs and bundles."""
