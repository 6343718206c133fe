"""A model that another library fitted, followed on its training rows. It arrives as plain arrays.

Nothing is taken on trust: a tree is replayed only if its rows give the numbers that the library stored.
"""
