"""An exam as a file from which Moodle or Canvas draws a variant for each student, and marks it."""
