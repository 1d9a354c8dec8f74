"""What `tapmine run` shows in place of Snakemake's output: progress, warnings, and the cause of a failure."""

import logging
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

PROGRESS_LINES = 5  # where there is no terminal to draw a bar on
LOG_LINES = 15  # of a job that failed with no message of ours
_NEWS = ("Nothing to be done", "Trying to restart", "Terminating processes", "Will exit after")


class Terminal(logging.Filter):
    """A filter for Snakemake's logger. It mutes the screen's handler, and lets every record reach the log."""

    def __init__(self, logger: logging.Logger) -> None:
        super().__init__()
        self.logger = logger
        self.is_run = False  # and not a listing or the like, whose messages are its result
        self.held: list[logging.LogRecord] = []
        self.causes: set[str] = set()
        self.is_explained = self.is_interrupted = False
        self.log_file: str | None = None
        self.bar: Any = None

    def filter(self, record: logging.LogRecord) -> bool:
        for handler in self.logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.setLevel(logging.CRITICAL + 1)
            elif isinstance(handler, logging.FileHandler):
                self.log_file = handler.baseFilename
        details, message = vars(record), record.getMessage()
        event = str(details.get("event"))
        self.is_interrupted |= message.startswith("Terminating processes") or "Signals.SIGINT" in message
        if event == "run_info":
            self.is_run = True
            self._start(details["stats"]["total"])
        elif event == "job_info" and self.bar is not None:
            self.bar.set_description_str(
                " ".join([details["rule_name"].replace("_", " "), *details["wildcards"].values()])
            )
        elif event == "progress":
            self._advance(details["done"], details["total"])
        elif event == "job_error" and not self.is_interrupted:
            self._explain(details["rule_name"], [Path(file) for file in details["log"]])
        elif message.startswith(_NEWS) or record.levelno == logging.WARNING:
            self.is_run |= message.startswith(_NEWS)
            self._say(message)
        elif record.levelno >= logging.ERROR or not self.is_run:
            self.held.append(record)
        return True

    def finish(self, succeeded: bool) -> None:
        self._close_bar()
        errors = [record.getMessage() for record in self.held if record.levelno >= logging.ERROR]
        if self.is_interrupted:
            self._say("Stopped. The same command resumes the run.")
        elif not (self.is_run or errors):
            for record in self.held:
                self._say(record.getMessage())
        elif not succeeded:
            for error in () if self.is_explained else dict.fromkeys(errors):
                self._say(_without_frames(error))
            if self.is_run and self.log_file:
                self._say(f"Snakemake's log: {self.log_file}")

    def _start(self, total: int) -> None:
        if sys.stderr.isatty():
            layout = "{n}/{total} jobs |{bar:20}| {elapsed} {desc}"
            self.bar = tqdm(total=total, leave=False, bar_format=layout, mininterval=0, miniters=1)

    def _advance(self, done: int, total: int) -> None:
        if self.bar is not None:
            self.bar.update(done - self.bar.n)
        elif done * PROGRESS_LINES // total > (done - 1) * PROGRESS_LINES // total:
            click.echo(f"{done} of {total} jobs done")
        if done == total:
            self._close_bar()

    def _close_bar(self) -> None:
        if self.bar is not None:
            self.bar.close()
            self.bar = None

    def _explain(self, rule: str, logs: list[Path]) -> None:
        """Said at once, since other jobs may run on for long. A job that fails again adds nothing."""
        cause = cause_in(logs[0]) if logs else ""
        self.is_explained |= bool(cause)
        cause = (
            cause or f"Error: a job of {rule} ended with no message. It may have run out of memory or time."
        )
        if cause not in self.causes:
            self.causes.add(cause)
            self._say("\n".join([cause, *(f"The job's log: {log.resolve()}" for log in logs)]))

    def _say(self, text: str) -> None:
        tqdm.write(text, sys.stderr)


def _without_frames(error: str) -> str:
    """Snakemake puts the place in the workflow around a message that is meant for the user."""
    header = r"\s*(?:WorkflowError|MissingRuleException|LockException)\b.*:\n(?:Error: )?"
    found = re.fullmatch(header + r'((?s:.*?))(\n  File ".*)*\s*', error)
    return f"Error: {found[1]}" if found else error.strip()


def cause_in(log: Path) -> str:
    """Our message in a failed job's log, or else its traceback's last line and then its end."""
    text = ""
    with suppress(OSError):
        text = log.read_text("utf-8", errors="replace").strip()
    if ours := re.search(r"(?ms)^Error: .*", text):
        return ours[0]
    if "Traceback (most recent call last)" not in text:
        return ""
    lines = text.splitlines()[-LOG_LINES:]
    return "\n".join([f"Error: {lines[-1]}", *lines[:-1]])
