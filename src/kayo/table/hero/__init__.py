"""Hero System at the table: its verbs, its words and its views."""
