rule time_miners:
    """Time against minimum support. It takes all threads, so that no other job disturbs it."""
    input:
        original=paper_input,
    output:
        **figure_files("results/runtimes/figure_{number}"),
    log:
        "results/logs/runtimes/figure_{number}.log",
    wildcard_constraints:
        number="|".join(PAPER_FIGURES),
    conda:
        ENVIRONMENT
    threads: 1024  # cut to the cores that there are
    resources:
        **needs(mem_mb=8000, minutes=60),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=paper_settings,
    shell:
        "{params.tapmine:q} step time-miners --settings {params.settings:q}"
        " --output {output.png:q} -- {input.original:q} 2> {log:q}"
