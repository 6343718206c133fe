"""What leaves the app: links, lesson files, the offline page and the downloads."""
