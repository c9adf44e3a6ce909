"""The parts of `ally hook`."""
