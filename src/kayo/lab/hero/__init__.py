"""The odds of Hero System."""
