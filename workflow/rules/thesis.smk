COSTS = THESIS["accuracy_and_time"]


use rule plot_scores as plot_thesis_comparison with:
    input:
        scores=lambda wildcards: score_tables(
            f"thesis/{comparison(wildcards)['dataset']}", comparison(wildcards)["methods"]
        ),
    output:
        figure=figure_files("results/thesis/figure_{number}"),
    log:
        "results/logs/thesis/figure_{number}.log",
    wildcard_constraints:
        number="|".join(THESIS["comparisons"]),
    params:
        **job("figures:plot_scores", title=lambda wildcards: comparison(wildcards)["title"]),


rule run_experiment:
    """The figures that need no real data."""
    output:
        figure=figure_files("results/thesis/figure_{number}"),
    log:
        "results/logs/thesis/figure_{number}.log",
    wildcard_constraints:
        number="|".join(THESIS["experiments"]),
    threads: 4
    resources:
        **needs(mem_mb=2000, minutes=30),
    params:
        **job(
            "thesis:run_experiment",
            number=lambda wildcards: wildcards.number,
            settings=lambda wildcards: THESIS["experiments"][wildcards.number],
        ),
    shell:
        RUN_JOB


rule plot_accuracy_and_time:
    """The chapter's conclusion: what each miner's accuracy costs."""
    input:
        scores=score_tables(f"thesis/{COSTS['dataset']}", COSTS["methods"]),
        sweeps=sweep_folders(f"thesis/{COSTS['dataset']}", COSTS["methods"]),
    output:
        figure=figure_files("results/thesis/accuracy_and_time"),
    log:
        "results/logs/thesis/accuracy_and_time.log",
    localrule: True
    resources:
        **needs(mem_mb=1000, minutes=5),
    params:
        **job("thesis:plot_accuracy_and_time", title=COSTS["title"]),
    shell:
        RUN_JOB
