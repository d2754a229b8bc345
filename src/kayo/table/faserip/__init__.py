"""What the table needs to know of FASERIP."""
