"""The ways to cut back that any tree can have."""
