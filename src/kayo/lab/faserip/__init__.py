"""The odds and the tactics of FASERIP."""
