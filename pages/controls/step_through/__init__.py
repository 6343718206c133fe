"""The panels below the home page's player."""
