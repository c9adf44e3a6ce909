"""What `scripts/demo` runs. It borrows the test kit, and is no part of the package."""
