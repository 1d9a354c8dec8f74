rule fetch_public_file:
    """From TAPMINE_DATA, or by download."""
    output:
        "results/public/{path}",
    log:
        "results/logs/public/{path}.log",
    wildcard_constraints:
        path="|".join(map(re.escape, PUBLIC)),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mem_mb=500, minutes=10),
    params:
        tapmine=TAPMINE,
        entry=lambda wildcards: PUBLIC[wildcards.path].name,
        sha256=lambda wildcards: PUBLIC[wildcards.path].sha256,
    shell:
        "{params.tapmine:q} fetch {params.entry:q} > {log:q} 2>&1"


rule simulate_example:
    """The bundled example: a simulated screen, and the complexes planted in it."""
    output:
        purifications=f"{EXAMPLE_FOLDER}/purifications.tsv",
        complexes=f"{EXAMPLE_FOLDER}/complexes.tsv",
    log:
        "results/logs/example/simulate_example.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mem_mb=500, minutes=5),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=settings(**load_yaml("resources/example.yaml")["simulation"]),
    shell:
        "{params.tapmine:q} step simulate-example --settings {params.settings:q}"
        " --output {output.purifications:q} 2> {log:q}"


rule read_purifications:
    """The cleaned data, as an archive for later jobs and as a table."""
    input:
        purifications=planned("files"),
        side_files=planned("side_files"),
    output:
        archive="results/{dataset}/purifications.npz",
        table="results/{dataset}/purifications.tsv",
    log:
        "results/logs/{dataset}/read_purifications.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(30, 0.1)),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=planned_json("reading"),
    shell:
        "{params.tapmine:q} step read-purifications --settings {params.settings:q}"
        " --output {output.archive:q} -- {input.purifications:q} 2> {log:q}"


rule build_matrix:
    """D̂, as a constant plus a value for each observed cell."""
    input:
        purifications="results/{dataset}/purifications.npz",
    output:
        matrix="results/{dataset}/matrix.npz",
    log:
        "results/logs/{dataset}/build_matrix.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(mem_mb=1000, minutes=10, per_input_mb=(100, 1)),
    params:
        tapmine=TAPMINE,
        code=CODE,
        settings=planned_json("error_model"),
    shell:
        "{params.tapmine:q} step build-matrix --settings {params.settings:q}"
        " --output {output.matrix:q} -- {input.purifications:q} 2> {log:q}"
