"""The one component that shows frames, in the app and in an exported lesson."""
