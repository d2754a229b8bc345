"""A campaign that several people share, whichever door they come in by."""
