"""The table language: parse, check rights, run, record, and filter for the viewer."""
