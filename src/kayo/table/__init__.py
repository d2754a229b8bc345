"""The table language: parse a line, check rights, run it, record it, and word the reply."""
