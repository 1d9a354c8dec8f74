"""What the workflow's rules need: the config as a plan, and jobs that cover a whole sweep."""
