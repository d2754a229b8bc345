"""The verbs that every game shares. A verb reads its words into steps, and does no arithmetic."""
