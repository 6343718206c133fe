"""The parts of scenes that two or more pages use."""
