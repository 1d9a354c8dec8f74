rule mine_sets:
    """One method, over its whole sweep of settings."""
    input:
        source=mining_input,
    output:
        folder=directory("results/{dataset}/sets/{method}"),
    log:
        "results/logs/{dataset}/mine_{method}.log",
    # These take every core, so they go first. Jobs of one thread then run side by side.
    priority: 2
    threads: 4
    resources:
        **needs(mem_mb=4000, minutes=30, per_input_mb=(200, 20)),
    params:
        **job(
            "mining:run_sweep",
            loads=lambda wildcards: [METHODS[wildcards.method].module],
            method=lambda wildcards: wildcards.method,
            grids=lambda wildcards: DATASETS[wildcards.dataset].methods[wildcards.method],
        ),
    shell:
        RUN_JOB
