"""Exact odds. They call the same rules as the referee, and change nothing."""
