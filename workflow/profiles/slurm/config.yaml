# `tapmine run --executor slurm` takes from here whatever your own options and profiles leave open.
executor: slurm
jobs: 50
max-threads: 2 # for each job: it fits any node
local-cores: 1 # for downloads, figures and the report, on the submit host
retries: 2 # each with twice the memory and time
latency-wait: 60
slurm-status-command: squeue # sacct never answers where there is no accounting
