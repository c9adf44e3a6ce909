"""What people and agents say, where they say it, and who may read it."""
