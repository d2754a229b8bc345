"""The web table: the GM's screen and the players' phones."""
