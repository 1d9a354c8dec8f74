"""Tags that name a process, so that what a killed one left can be told from what a live one holds."""

import os
import re
import socket

lazy import psutil


def this_process() -> str:
    return f"@{socket.gethostname()}@{os.getpid()}@"


def has_ended(tagged: str) -> bool:
    """Whether the text names a process that is certainly gone. Of another host's, nothing is known."""
    if not (owner := re.search(rf"@{re.escape(socket.gethostname())}@(\d+)@", tagged)):
        return False
    try:
        return psutil.Process(int(owner[1])).status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)
