"""The odds of FASERIP."""
