rule score_sets:
    """One sweep, against each reference."""
    input:
        sweep="results/{dataset}/sets/{method}",
        purifications="results/{dataset}/purifications.npz",
        references=lambda wildcards: list(DATASETS[wildcards.dataset].references.values()),
    output:
        scores="results/{dataset}/scores/{method}.tsv",
    log:
        "results/logs/{dataset}/score_{method}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(4000, 100),
        runtime=growing(20, 2),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(references=planned("references"), scoring=planned("scoring")),
    shell:
        "{params.tapmine:q} step score-sets --settings {params.settings:q}"
        " --output {output.scores:q} -- {input.sweep:q} {input.purifications:q} 2> {log:q}"


rule plot_scores:
    """All methods of one dataset."""
    input:
        scores=lambda wildcards: score_tables(wildcards.dataset),
    output:
        **figure_files("results/{dataset}/sensitivity_precision"),
    log:
        "results/logs/{dataset}/plot_scores.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(5),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(title=curves_title),
    shell:
        "{params.tapmine:q} step plot-scores --settings {params.settings:q}"
        " --output {output.png:q} -- {input.scores:q} 2> {log:q}"


rule score_published:
    """Others' predictions, against each reference."""
    input:
        purifications="results/{dataset}/purifications.npz",
        references=lambda wildcards: list(DATASETS[wildcards.dataset].references.values()),
        published=lambda wildcards: list(DATASETS[wildcards.dataset].published.values()),
    output:
        scores="results/{dataset}/scores/published.tsv",
    log:
        "results/logs/{dataset}/score_published.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 100),
        runtime=growing(10, 1),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(
            files=planned("published"), references=planned("references"), scoring=planned("scoring")
        ),
    shell:
        "{params.tapmine:q} step score-published --settings {params.settings:q}"
        " --output {output.scores:q} -- {input.purifications:q} 2> {log:q}"
