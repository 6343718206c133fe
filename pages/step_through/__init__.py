"""The home page: the tree worked out split by split."""
