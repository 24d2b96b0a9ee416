"""A puzzle as plain data: its file, its rule language, and what one crossing does."""
