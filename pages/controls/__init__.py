"""The lesson and the widgets that change it. A page's own are in a folder named after it, or in data_*.py."""
