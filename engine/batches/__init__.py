"""What makes the engine fast: the index arithmetic of many nodes at once. No decision is made here."""

import numpy as np

# Once a block this large has been freed, glibc keeps freed memory at hand. Until then it hands a search's
# temporary arrays back to the system and asks for them again, which takes up to a fifth of the time.
np.empty(2**21)
