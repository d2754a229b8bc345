"""The odds and the tactics of Hero System."""
