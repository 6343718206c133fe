"""Models of many trees: bagging and random forests, AdaBoost, and one gradient booster in four variants."""
