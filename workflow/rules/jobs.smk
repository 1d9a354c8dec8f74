# How a rule calls a function of tapmine.pipeline.jobs, and when it does so again.

import json
import time
from functools import cache

from tapmine.formats.catalogue import checksum
from tapmine.pipeline.config import SLURM_KEYS
from tapmine.runtime.installation import source_digest

TAPMINE = [sys.executable, "-P", "-m", "tapmine"]
MADE = {*PUBLIC, *SIMULATED.values()}  # the sources that a rule supplies
RUN_JOB = "{params.call:q} {params.settings:q} --threads {threads} 2> {log:q}"


def job(location, reads=(), loads=(), **settings):
    """The params of a rule whose shell is RUN_JOB. Any argument but the first may be a function of the wildcards.

    `location` is `module:function`. It is called with the rule's named inputs and outputs, with `settings`,
    and with `threads` if it takes them. It is called again when the settings change, or the content of the
    `sources` that it `reads`, or the code that it imports or `loads` by name.
    """
    target = f"tapmine.pipeline.jobs.{location}"
    modules = "tapmine.cli.step", target.partition(":")[0]

    def of(value, wildcards):
        return value(wildcards) if callable(value) else value

    return {
        "call": lambda wildcards, input, output: [*TAPMINE, "step", target, json.dumps({**input, **output})],
        # Snakemake compares these with the last run's, since they follow from the wildcards alone.
        "settings": lambda wildcards: json.dumps(
            {name: of(each, wildcards) for name, each in settings.items()}
        ),
        "content": lambda wildcards: [content_of(file) for file in of(reads, wildcards)],
        "code": lambda wildcards: source_digest(*modules, *of(loads, wildcards)),
    }


def sources(files):
    """Files from outside the workflow, as unnamed inputs. The job finds them among its settings.

    Snakemake fails a job whose input is dated in the future, so such a file is followed by content alone.
    """

    def is_ahead(file):
        return Path(file).is_file() and Path(file).stat().st_mtime > time.time()

    return lambda wildcards: [file for file in files(wildcards) if file in MADE or not is_ahead(file)]


@cache
def content_of(file):
    """A checksum, taken once a run. A job on a cluster reads this workflow too, but decides nothing."""
    if file in SIMULATED.values() or not workflow.is_main_process:
        return None
    try:
        return checksum(Path(file))
    except OSError:  # it is yet to be fetched, or else the job will say what is wrong
        return PUBLIC[file].sha256 if file in PUBLIC else None


def needs(mem_mb, minutes, per_input_mb=(0, 0)):
    """A job's resources. Memory and time follow the size of the input, and double with each attempt."""

    def growing(base, slope):
        return lambda wildcards, input, attempt: int((base + slope * input.size_mb) * 2 ** (attempt - 1))

    return {
        "mem_mb": growing(mem_mb, per_input_mb[0]),
        "runtime": growing(minutes, per_input_mb[1]),
        **{key: str(CONFIG[key]) for key in SLURM_KEYS if CONFIG.get(key)},
    }
