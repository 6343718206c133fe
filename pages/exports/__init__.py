"""What leaves the app as a file: pictures, solutions, code and the offline page."""
