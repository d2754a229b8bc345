"""Exact odds and simulated fights. They call the same rules as the referee, and change nothing."""
