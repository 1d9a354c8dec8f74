rule predict_complexes:
    """The recommended complexes, as a table and for other programs, and the fitted error rates."""
    input:
        purifications="results/{dataset}/purifications.npz",
    output:
        table="results/{dataset}/complexes.tsv",
        gmt="results/{dataset}/complexes.gmt",
        graphml="results/{dataset}/complexes.graphml",
        rates="results/{dataset}/error_rates.tsv",
    log:
        "results/logs/{dataset}/predict_complexes.log",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **needs(mem_mb=1500, minutes=15, per_input_mb=(200, 2)),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=planned_json("predict"),
    shell:
        "{params.tapmine:q} step predict-complexes --settings {params.settings:q} --threads {threads}"
        " --output {output.table:q} -- {input.purifications:q} 2> {log:q}"


rule write_report:
    """One page on the screen, its complexes and their evidence."""
    input:
        purifications="results/{dataset}/purifications.npz",
        complexes="results/{dataset}/complexes.tsv",
        scores=lambda wildcards: score_tables(wildcards.dataset),
        figure=scores_figure,
        originals=planned("inputs"),
    output:
        page="results/{dataset}/report.html",
    log:
        "results/logs/{dataset}/write_report.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(10, 0.1)),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=lambda wildcards: json.dumps(DATASETS[wildcards.dataset]._asdict()),
    shell:
        "{params.tapmine:q} step write-report --settings {params.settings:q} --output {output.page:q}"
        " -- {input.purifications:q} {input.complexes:q} {input.scores:q} {input.figure:q} 2> {log:q}"
