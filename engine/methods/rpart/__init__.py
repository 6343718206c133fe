"""CART as R's rpart runs it."""
