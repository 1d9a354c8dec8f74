COSTS = THESIS["accuracy_and_time"]


use rule plot_scores as plot_thesis_comparison with:
    input:
        scores=lambda wildcards: score_tables(
            f"thesis/{comparison(wildcards)['dataset']}", comparison(wildcards)["methods"]
        ),
    output:
        **figure_files("results/thesis/figure_{number}"),
    log:
        "results/logs/thesis/figure_{number}.log",
    wildcard_constraints:
        number="|".join(THESIS["comparisons"]),
    params:
        settings=settings(title=lambda wildcards: comparison(wildcards)["title"]),


rule run_experiment:
    """The figures that need no real data."""
    output:
        **figure_files("results/thesis/figure_{number}"),
    log:
        "results/logs/thesis/figure_{number}.log",
    wildcard_constraints:
        number="|".join(THESIS["experiments"]),
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **needs(mem_mb=2000, minutes=30),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(
            number=lambda wildcards: wildcards.number,
            settings=lambda wildcards: THESIS["experiments"][wildcards.number],
        ),
    shell:
        "{params.tapmine:q} step run-experiment --settings {params.settings:q} --threads {threads}"
        " --output {output.png:q} 2> {log:q}"


rule plot_accuracy_and_time:
    """The chapter's conclusion: what each miner's accuracy costs."""
    input:
        scores=score_tables(f"thesis/{COSTS['dataset']}", COSTS["methods"]),
        sweeps=expand(
            "results/thesis/{dataset}/sets/{method}", dataset=COSTS["dataset"], method=COSTS["methods"]
        ),
    output:
        **figure_files("results/thesis/accuracy_and_time"),
    log:
        "results/logs/thesis/accuracy_and_time.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=5),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(title=COSTS["title"]),
    shell:
        "{params.tapmine:q} step plot-accuracy-and-time --settings {params.settings:q}"
        " --output {output.png:q} -- {input:q} 2> {log:q}"
