"""What needs a person: their inbox, and the threads that they follow."""
