"""A model's arithmetic written out, the steps of its replay, a case's path, and its regions."""
