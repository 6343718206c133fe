"""The migration from version 1 of links and lesson files, which held a file's bytes and relied on defaults.

Today's reader reads the bytes. The defaults are written down here, so that today's are free to change:

- `views.py` has the view that each page opened on, and the tabs and view keys that have moved;
- `misreadings.py` has what is now read otherwise, which gets a note;
- `question.py` and `identifiers.py` have the default target and features. They never change.
"""
