"""The visit, and the widgets that two or more pages use."""
