"""Questions for a student, with their right answers and the usual wrong ones."""
