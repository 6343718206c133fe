"""Documents as typed blocks, and one writer for each format that they leave in."""
