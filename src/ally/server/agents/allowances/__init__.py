"""What a project's runs may do beyond their sandbox: for its owner to see and withdraw."""
