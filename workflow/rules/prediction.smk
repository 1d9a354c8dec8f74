rule predict_complexes:
    """The recommended complexes, as a table and for other programs, and the fitted error rates."""
    input:
        purifications="results/{dataset}/purifications.npz",
    output:
        table="results/{dataset}/complexes.tsv",
        exports=["results/{dataset}/complexes.gmt", "results/{dataset}/complexes.graphml"],
        rates="results/{dataset}/error_rates.tsv",
    log:
        "results/logs/{dataset}/predict_complexes.log",
    threads: 4
    resources:
        **needs(mem_mb=1500, minutes=15, per_input_mb=(200, 2)),
    params:
        **job("prediction:predict", settings=planned("predict")),
    shell:
        RUN_JOB


rule write_report:
    """One page on the screen, its complexes and their evidence."""
    input:
        sources(planned("inputs")),
        purifications="results/{dataset}/purifications.npz",
        complexes="results/{dataset}/complexes.tsv",
        sweeps=lambda wildcards: sweep_folders(wildcards.dataset),
        scores=lambda wildcards: score_tables(wildcards.dataset),
        figures=lambda wildcards: score_figures(wildcards.dataset),
    output:
        page="results/{dataset}/report.html",
    log:
        "results/logs/{dataset}/write_report.log",
    localrule: True
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(10, 0.1)),
    params:
        **job(
            "report:report",
            reads=planned("inputs"),
            dataset=lambda wildcards: vars(DATASETS[wildcards.dataset]),
        ),
    shell:
        RUN_JOB
