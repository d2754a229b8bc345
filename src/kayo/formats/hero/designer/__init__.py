"""Hero Designer's `.hdc` files."""
