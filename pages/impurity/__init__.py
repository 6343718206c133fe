"""Why the measures of impurity work."""
