"""The running times of Borgelt et al., and their figures."""
