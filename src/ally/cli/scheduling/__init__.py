"""The parts of `ally schedule`, some of which `ally hook` shares."""
