"""The recommended predictor."""
