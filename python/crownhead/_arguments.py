"""Types and checks for the arguments that several functions take."""

import operator
import os

Name = str | os.PathLike[str]

MAX_THREADS = 1024


def checked_int(name: str, value: int, least: int, most: int) -> int:
    """The value, if it is a whole number in the range."""
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} is a whole number, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} is from {least} to {most}, not {value}")
    return operator.index(value)


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else checked_int("threads", threads, 1, MAX_THREADS)
