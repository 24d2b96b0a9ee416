"""Results as text, JSON, pictures and a page. Nothing here prints."""
