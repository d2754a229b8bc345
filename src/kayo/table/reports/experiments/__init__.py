"""The parts of a simulation: staging an encounter, changing it, and wording what is found.

`reports.simulation` puts them together.
"""
