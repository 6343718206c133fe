"""A given tree: the place to type it, and what is shown of it when there is no table."""
