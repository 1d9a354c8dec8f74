"""What the workflow's rules need: the config as a plan, the jobs, and recovery after a kill."""
