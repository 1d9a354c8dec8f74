rule fetch_public_file:
    """From TAPMINE_DATA, or by download. A forced run keeps the file that is there."""
    output:
        update("results/public/{path}"),
    log:
        "results/logs/public/{path}.log",
    wildcard_constraints:
        path="|".join(re.escape(entry.path) for entry in PUBLIC.values()),
    localrule: True
    resources:
        **needs(mem_mb=500, minutes=10),
    params:
        call=lambda wildcards, output: [*TAPMINE, "fetch", PUBLIC[output[0]].name],
    shell:
        "{params.call:q} > {log:q} 2>&1"


if SIMULATED:

    rule simulate_example:
        """The bundled example: a simulated screen, and the complexes planted in it."""
        output:
            **SIMULATED,
        log:
            "results/logs/example/simulate_example.log",
        localrule: True
        resources:
            **needs(mem_mb=500, minutes=5),
        params:
            **job("example:simulate", simulation=load_yaml("resources/example.yaml")["simulation"]),
        shell:
            RUN_JOB


rule read_purifications:
    """The cleaned data, as an archive for later jobs and as a table."""
    input:
        sources(planned("screen_files")),
    output:
        archive="results/{dataset}/purifications.npz",
        table="results/{dataset}/purifications.tsv",
    log:
        "results/logs/{dataset}/read_purifications.log",
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(30, 0.1)),
    params:
        **job(
            "reading:read", reads=planned("screen_files"), files=planned("files"), reading=planned("reading")
        ),
    shell:
        RUN_JOB


rule build_matrix:
    """D̂, as a constant plus a value for each observed cell."""
    input:
        purifications="results/{dataset}/purifications.npz",
    output:
        matrix="results/{dataset}/matrix.npz",
    log:
        "results/logs/{dataset}/build_matrix.log",
    priority: 3  # the miners wait for it
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(100, 1)),
    params:
        **job("matrix:build", error_model=planned("error_model")),
    shell:
        RUN_JOB


rule score_interactions:
    """The fitted D̂ as a table: what each bait binds. And the screen's error rates."""
    input:
        purifications="results/{dataset}/purifications.npz",
    output:
        table="results/{dataset}/interactions.tsv",
        rates="results/{dataset}/error_rates.tsv",
    log:
        "results/logs/{dataset}/score_interactions.log",
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(100, 1)),
    params:
        **job("matrix:score_interactions"),
    shell:
        RUN_JOB
