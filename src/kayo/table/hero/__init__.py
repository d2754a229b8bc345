"""What the table needs to know of Hero System."""
