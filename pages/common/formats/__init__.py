"""Links and lesson files."""
