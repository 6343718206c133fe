"""One module or folder an algorithm, with its settings, its grower and its own pruning."""
