"""A tree that someone wrote down: its text is read, and the growth follows it."""
