"""Sealed workdirs: what goes in, and what comes out."""
