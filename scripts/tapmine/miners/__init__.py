"""The itemset miners: a folder for each family, and `search` for what they share."""
