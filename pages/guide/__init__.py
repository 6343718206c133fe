"""The guided path."""
