"""What differs on the lowest versions that we support."""

import sklearn

# It can then send a training row down the wrong branch, so its tree is not CART's.
MISHANDLES_MISSING = tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 8)
