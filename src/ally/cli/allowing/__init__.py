"""The `ally project` commands for what a project's runs may do beyond their sandbox."""
