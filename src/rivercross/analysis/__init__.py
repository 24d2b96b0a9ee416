"""Questions about a puzzle, asked through the engines."""
