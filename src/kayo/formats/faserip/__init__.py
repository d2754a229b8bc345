"""FASERIP sheets and records, and characters as fans keep them."""
