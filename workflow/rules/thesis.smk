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
        number="|".join(config["thesis"]["comparisons"]),
    params:
        settings=settings(title=lambda wildcards: comparison(wildcards)["title"]),
