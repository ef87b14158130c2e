"""Dumps as pandas frames."""

from __future__ import annotations

import gzip
import json
import os
import zlib
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Callable, Iterable, Union

from . import rows
from .rows import Json, Rows

if TYPE_CHECKING:
    from pandas import DataFrame

SCHEMA = "pvarium-dump/1"
PathName = Union[str, "os.PathLike[str]"]

VARIABLE = "kind name class unit provider rank host index value"
USAGE = "calls bytes seconds longest_seconds ranks rank_count"
# These stay whole where a row lacks one.
INTEGERS = "index line offset communicator_size size from to for start rank hosts"


class DumpError(ValueError):
    """A file is no dump that this release can read."""


def read(path: PathName) -> Json:
    content = Path(path).read_bytes()
    try:
        dump = json.loads(gzip.decompress(content) if content[:2] == b"\x1f\x8b" else content)
    except (ValueError, EOFError, OSError, RecursionError, zlib.error) as error:
        raise DumpError(f"{path}: it is cut, damaged or no JSON: {error}") from error
    schema = dump.get("schema") if isinstance(dump, dict) else None
    if schema != SCHEMA:
        raise DumpError(f"{path}: its schema is {schema!r}, and not {SCHEMA!r}")
    for key, kind in (("job", dict), ("pvars", list), ("cvars", list)):
        if not isinstance(dump.get(key), kind):
            raise DumpError(f"{path}: it has no {key}")
    return dict(dump)


def listed(key: str) -> Callable[[Json], Rows]:
    return lambda dump: iter(dump.get(key, []))


class Dump:
    """One or more dumps. Each frame is made when it is first used, and is empty if the dumps are
    too old to have it. `documents` has the JSON of each, by its path."""

    def __init__(self, documents: dict[str, Json], names_dumps: bool) -> None:
        self.documents = documents
        self._names_dumps = names_dumps

    def _frame(self, rows_of: Callable[[Json], Rows], heads: str) -> DataFrame:
        # A job that only marks regions does not need it.
        import pandas

        columns = ["dump"] * self._names_dumps + heads.split()
        cells = [
            [path if column == "dump" else row.get(column) for column in columns]
            for path, document in self.documents.items()
            for row in rows_of(document)
        ]
        frame = pandas.DataFrame(cells, columns=columns, dtype=object)
        for column in columns:
            is_whole = all(isinstance(cell, (int, type(None))) for cell in frame[column])
            if column in INTEGERS.split() and is_whole:
                frame[column] = frame[column].astype("Int64")
            elif column != "value":
                frame[column] = pandas.Series(list(frame[column]), dtype=None if cells else object)
        return frame

    @cached_property
    def job(self) -> DataFrame:
        """A row for each dump, with its size, its time and its efficiencies."""
        heads = "id command mpi started ended complete ranks hosts wall_seconds"
        return self._frame(
            rows.job, f"{heads} parallel load_balance communication overhead_seconds"
        )

    @cached_property
    def pvars(self) -> DataFrame:
        """The rows and columns of `pvarium export --format csv`."""
        return self._frame(rows.pvars, VARIABLE)

    @cached_property
    def cvars(self) -> DataFrame:
        """Likewise."""
        return self._frame(rows.cvars, VARIABLE)

    @cached_property
    def call_sites(self) -> DataFrame:
        place = "function caller file line object offset communicator communicator_size"
        times = "wait_seconds polling_seconds sampled_seconds"
        return self._frame(listed("call_sites"), f"{place} {USAGE} {times}")

    @cached_property
    def communicators(self) -> DataFrame:
        return self._frame(listed("communicator_times"), f"name size {USAGE}")

    @cached_property
    def traffic(self) -> DataFrame:
        """`between` is "ranks", or "hosts" in a condensed dump. There `to` is missing in the row
        that sums a host's lighter pairs."""
        return self._frame(rows.traffic, "flow between from to count bytes")

    @cached_property
    def waits(self) -> DataFrame:
        return self._frame(listed("waits"), "rank for start seconds")

    @cached_property
    def regions(self) -> DataFrame:
        heads = "name calls seconds mpi_seconds mpi_calls ranks parallel load_balance communication"
        return self._frame(rows.regions, heads)

    @cached_property
    def files(self) -> DataFrame:
        heads = "path reads writes bytes_read bytes_written seconds bytes_per_second ranks"
        return self._frame(listed("files"), heads)

    @cached_property
    def timeline(self) -> DataFrame:
        """A row for each bin and rank. In a large job, neighbouring ranks share theirs."""
        return self._frame(rows.timeline, "ranks start end mpi_share bytes")


def load(paths: PathName | Iterable[PathName], *more: PathName) -> Dump:
    """Reads dumps, compressed or not. With a list or several paths, each frame begins with the
    column `dump`, which has the path."""
    is_single = isinstance(paths, (str, os.PathLike))
    all_paths = [paths, *more] if isinstance(paths, (str, os.PathLike)) else [*paths, *more]
    if not all_paths:
        raise DumpError("no dump was named")
    documents = {os.fspath(path): read(path) for path in all_paths}
    return Dump(documents, names_dumps=not is_single or bool(more))
