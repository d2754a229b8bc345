"""The MUSH door: telnet lines in, replies and the scene out."""
