"""The lesson, and the widgets that change it."""
