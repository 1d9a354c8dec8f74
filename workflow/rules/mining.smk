rule mine_sets:
    """One method, over its whole sweep of settings."""
    input:
        data=mining_input,
    output:
        sweep=directory("results/{dataset}/sets/{method}"),
    log:
        "results/logs/{dataset}/mine_{method}.log",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **needs(mem_mb=4000, minutes=30, per_input_mb=(200, 20)),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=sweep_settings,
    shell:
        "{params.tapmine:q} step mine-sets --settings {params.settings:q} --threads {threads}"
        " --output {output.sweep:q} -- {input.data:q} 2> {log:q}"
