"""A tree that scikit-learn fitted, followed node by node on its training rows. It arrives as plain arrays."""
