"""The predictor's compiled loops. They know only arrays."""
