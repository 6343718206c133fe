"""What makes the engine fast: the index arithmetic of many nodes at once. No decision is made here."""
