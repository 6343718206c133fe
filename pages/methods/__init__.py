"""One descriptor a method."""

from pages.methods import hunt, quinlan_pruning, quinlan_wording

__all__ = ["hunt", "quinlan_pruning", "quinlan_wording"]
