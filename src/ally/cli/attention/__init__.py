"""What needs a person, for `ally today` and `ally inbox`."""
