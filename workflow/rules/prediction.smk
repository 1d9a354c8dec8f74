rule predict_complexes:
    """The recommended complexes, their members and the scored pairs, as tables and for other programs."""
    input:
        sources(planned("judging_files")),
        purifications="results/{dataset}/purifications.npz",
    output:
        table="results/{dataset}/complexes.tsv",
        exports=["results/{dataset}/complexes.gmt", "results/{dataset}/complexes.graphml"],
        members="results/{dataset}/members.tsv",
        pairs=["results/{dataset}/pairs.tsv", "results/{dataset}/pairs.graphml"],
    log:
        "results/logs/{dataset}/predict_complexes.log",
    priority: 2  # as for mining
    threads: 4
    resources:
        **needs(mem_mb=1500, minutes=15, per_input_mb=(200, 2)),
    params:
        **job(
            "prediction:predict",
            reads=planned("judging_files"),
            settings=planned("predict"),
            judging=planned("judging"),
        ),
    shell:
        RUN_JOB


rule plot_results:
    """The dot plot, the enrichment plots and the best complexes, for a paper."""
    input:
        sources(naming_files),
        interactions="results/{dataset}/interactions.tsv",
        complexes="results/{dataset}/complexes.tsv",
        members="results/{dataset}/members.tsv",
        pairs="results/{dataset}/pairs.tsv",
    output:
        dot_plot=figure_files("results/{dataset}/figures/dot_plot"),
        enrichment=figure_files("results/{dataset}/figures/enrichment"),
        rings=figure_files("results/{dataset}/figures/complexes"),
    log:
        "results/logs/{dataset}/plot_results.log",
    priority: 1  # the longest job of one thread
    localrule: True
    resources:
        **needs(mem_mb=1000, minutes=5, per_input_mb=(10, 0.1)),
    params:
        **job(
            "result_figures:plot_results",
            reads=naming_files,
            judging=planned("judging"),
            title=planned("title"),
        ),
    shell:
        RUN_JOB


rule write_report:
    """One page on the screen, its complexes and their evidence."""
    input:
        sources(planned("inputs")),
        purifications="results/{dataset}/purifications.npz",
        complexes="results/{dataset}/complexes.tsv",
        members="results/{dataset}/members.tsv",
        pairs="results/{dataset}/pairs.tsv",
        sweeps=lambda wildcards: sweep_folders(wildcards.dataset),
        scores=lambda wildcards: score_tables(wildcards.dataset),
        figures=lambda wildcards: score_figures(wildcards.dataset),
    output:
        page="results/{dataset}/report.html",
        findings="results/{dataset}/findings.txt",
        methods="results/{dataset}/methods.txt",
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
