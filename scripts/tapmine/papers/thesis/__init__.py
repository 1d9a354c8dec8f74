"""The experiments of Rungsarityotin's chapter 4, and their figures."""
