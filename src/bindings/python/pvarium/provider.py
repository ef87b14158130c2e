"""Regions and counters, through the entry point and the structs of pvarium.h."""

from __future__ import annotations

import ctypes
import threading
from contextlib import contextmanager
from ctypes import CFUNCTYPE, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from typing import Iterator

ROW_PVAR, CLASS_COUNTER, TYPE_UINT64 = 2, 7, 3


class Api(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("publish", CFUNCTYPE(c_int, c_void_p, c_char_p, c_size_t)),
        ("withdraw", c_void_p),
        ("region_begin", CFUNCTYPE(None, c_char_p)),
        ("region_end", CFUNCTYPE(None, c_char_p)),
    ]


class Row(ctypes.Structure):
    _fields_ = [
        ("kind", c_uint),
        ("flags", c_uint),
        ("name", c_char_p),
        ("description", c_char_p),
        ("unit", c_char_p),
        ("parent", c_char_p),
        ("type", c_uint),
        ("count", c_size_t),
        ("stride", c_size_t),
        ("storage", c_void_p),
        ("rest", c_uint64 * 12),
    ]


class Table(ctypes.Structure):
    _fields_ = [
        ("size", c_size_t),
        ("provider", c_char_p),
        ("rows", c_void_p),
        ("row_size", c_size_t),
        ("row_count", c_size_t),
    ]


def find_api() -> Api | None:
    try:
        api = Api.in_dll(process, "pvarium_api_v1")
    except ValueError:
        return None
    return api if api.size >= ctypes.sizeof(Api) else None


process = ctypes.CDLL(None)
API = find_api()


def is_loaded() -> bool:
    """Whether pvarium's library is in this process."""
    return API is not None


@contextmanager
def region(name: str) -> Iterator[None]:
    """Marks a part of the program, as a `with` block or as a decorator."""
    encoded = name.encode(errors="replace")
    if API:
        API.region_begin(encoded)
    try:
        yield
    finally:
        if API:
            API.region_end(encoded)


def allocate(size: int) -> int:
    """For good, since mpi4py ends MPI only after Python has freed its objects."""
    calloc = CFUNCTYPE(c_void_p, c_size_t, c_size_t)(("calloc", process))
    address: int | None = calloc(1, size)
    if not address:
        raise MemoryError
    return address


class Counter:
    """A pvar of the program's own, which dumps and MPI_T show. Each name can be published once."""

    def __init__(
        self, name: str, description: str, unit: str = "events", provider: str = "application"
    ) -> None:
        self._lock = threading.Lock()
        self._total = c_uint64.from_address(allocate(ctypes.sizeof(c_uint64)))
        if not API:
            return
        texts = (text.encode() for text in (name, description, unit))
        row = Row(ROW_PVAR, CLASS_COUNTER, *texts, None, TYPE_UINT64, 1, ctypes.sizeof(c_uint64))
        row.storage = ctypes.addressof(self._total)
        table = Table.from_address(allocate(ctypes.sizeof(Table)))
        table.size, table.provider = ctypes.sizeof(Table), provider.encode()
        table.rows, table.row_size, table.row_count = ctypes.addressof(row), ctypes.sizeof(Row), 1
        error = ctypes.create_string_buffer(512)
        if API.publish(ctypes.addressof(table), error, len(error)) != 0:
            raise ValueError(error.value.decode(errors="replace"))

    def add(self, amount: int = 1) -> None:
        if amount < 0:
            raise ValueError("a counter only grows")
        with self._lock:
            self._total.value += amount

    @property
    def value(self) -> int:
        return self._total.value
