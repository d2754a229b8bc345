"""Hero System sheets and records."""
