"""One case, or a file of them, put to the model."""
