"""Each method's narrator. Importing one registers it for its method's grower."""

from pages.common.methods.narrators import boosting, fitted, forest, given, trees

__all__ = ["boosting", "fitted", "forest", "given", "trees"]
