"""The Compare page's own controls."""
