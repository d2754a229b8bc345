"""Files and typed words, read into the rules' types and written back."""
