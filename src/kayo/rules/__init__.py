"""The rules of each game: pure functions over dataclasses, with dice as an argument."""
