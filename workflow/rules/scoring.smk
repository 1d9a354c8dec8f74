rule score_sets:
    """One sweep, against each reference."""
    input:
        sets="results/{dataset}/sets/{method}",
        purifications="results/{dataset}/purifications.npz",
        references=planned("judging_files"),
    output:
        scores="results/{dataset}/scores/{method}.tsv",
    log:
        "results/logs/{dataset}/score_{method}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mem_mb=4000, minutes=20, per_input_mb=(100, 2)),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(judging=planned("judging")),
    shell:
        "{params.tapmine:q} step score-sets --settings {params.settings:q}"
        " --output {output.scores:q} -- {input.sets:q} {input.purifications:q} 2> {log:q}"


use rule score_sets as score_complexes with:
    input:
        sets="results/{dataset}/complexes.tsv",
        purifications="results/{dataset}/purifications.npz",
        references=planned("judging_files"),
    output:
        scores="results/{dataset}/scores/predict.tsv",
    log:
        "results/logs/{dataset}/score_predict.log",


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
        **needs(mem_mb=1000, minutes=5),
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
        references=planned("judging_files"),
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
        **needs(mem_mb=1000, minutes=10, per_input_mb=(100, 1)),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(files=planned("published"), judging=planned("judging")),
    shell:
        "{params.tapmine:q} step score-published --settings {params.settings:q}"
        " --output {output.scores:q} -- {input.purifications:q} 2> {log:q}"
