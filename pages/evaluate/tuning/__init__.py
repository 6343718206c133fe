"""The Tuning tab: one setting or two, chosen by cross-validation."""
