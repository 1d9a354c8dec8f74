rule time_miners:
    """Time against minimum support. It takes all threads, so that no other job disturbs it."""
    input:
        sources(paper_originals),
    output:
        figure=figure_files("results/runtimes/figure_{number}"),
    log:
        "results/logs/runtimes/figure_{number}.log",
    wildcard_constraints:
        number="|".join(PAPER_FIGURES),
    threads: 1024  # cut to the cores that there are
    resources:
        **needs(mem_mb=8000, minutes=60),
    params:
        **job(
            "runtimes:time_miners",
            reads=paper_originals,
            originals=paper_originals,
            name=lambda wildcards: PAPER_FIGURES[wildcards.number],
            supports=lambda wildcards: RUNTIMES["supports"][PAPER_FIGURES[wildcards.number]],
            time_limit=RUNTIMES["time_limit"],
        ),
    shell:
        RUN_JOB
