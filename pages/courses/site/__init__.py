"""A course as static pages, which need no server (docs/courses.md)."""
