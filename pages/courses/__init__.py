"""Course files, the shipped courses and the static site."""
