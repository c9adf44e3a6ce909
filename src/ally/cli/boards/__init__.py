"""The parts of `ally task`."""
