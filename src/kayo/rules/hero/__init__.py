"""Hero System, 5th edition, and its thirty house rules."""
