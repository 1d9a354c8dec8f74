"""The recommended predictor, and the baselines that it is compared with."""
