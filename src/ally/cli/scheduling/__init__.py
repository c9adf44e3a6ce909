"""The parts of `ally schedule`."""
