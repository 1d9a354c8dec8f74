rule score_sets:
    """One sweep, against each reference."""
    input:
        sources(planned("judging_files")),
        sweep="results/{dataset}/sets/{method}",
        purifications="results/{dataset}/purifications.npz",
    output:
        scores="results/{dataset}/scores/{method}.tsv",
    log:
        "results/logs/{dataset}/score_{method}.log",
    resources:
        **needs(mem_mb=4000, minutes=20, per_input_mb=(100, 2)),
    params:
        **job("scoring:score_sweep", reads=planned("judging_files"), judging=planned("judging")),
    shell:
        RUN_JOB


rule score_complexes:
    """The prediction, from the top down to several ranks."""
    input:
        sources(planned("judging_files")),
        complexes="results/{dataset}/complexes.tsv",
        purifications="results/{dataset}/purifications.npz",
    output:
        scores="results/{dataset}/scores/predict.tsv",
    log:
        "results/logs/{dataset}/score_predict.log",
    resources:
        **needs(mem_mb=4000, minutes=20, per_input_mb=(100, 2)),
    params:
        **job("scoring:score_ranking", reads=planned("judging_files"), judging=planned("judging")),
    shell:
        RUN_JOB


rule score_published:
    """Others' predictions, against each reference."""
    input:
        sources(published_and_judging_files),
        purifications="results/{dataset}/purifications.npz",
    output:
        scores="results/{dataset}/scores/published.tsv",
    log:
        "results/logs/{dataset}/score_published.log",
    localrule: True
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(100, 1)),
    params:
        **job(
            "scoring:score_published",
            reads=published_and_judging_files,
            files=planned("published"),
            judging=planned("judging"),
        ),
    shell:
        RUN_JOB


rule plot_scores:
    """All methods of one dataset."""
    input:
        scores=lambda wildcards: score_tables(wildcards.dataset),
    output:
        figure=figure_files("results/{dataset}/sensitivity_precision"),
    log:
        "results/logs/{dataset}/plot_scores.log",
    localrule: True
    resources:
        **needs(mem_mb=1000, minutes=5),
    params:
        **job("figures:plot_scores", title=curves_title),
    shell:
        RUN_JOB
