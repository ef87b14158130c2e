"""Reads pvars and sets cvars through MPI_T, in a job that uses mpi4py."""

from __future__ import annotations

import ctypes
import itertools
from ctypes import byref, c_int, c_void_p
from functools import lru_cache
from typing import Any, NamedTuple, Union

from .provider import is_loaded, process

Value = Union[int, float, str]

NAME_SIZE = 256
TYPES = {
    "INT": c_int,
    "UNSIGNED": ctypes.c_uint,
    "UNSIGNED_LONG": ctypes.c_ulong,
    "UNSIGNED_LONG_LONG": ctypes.c_ulonglong,
    "COUNT": ctypes.c_int64,
    "INT32_T": ctypes.c_int32,
    "UINT32_T": ctypes.c_uint32,
    "INT64_T": ctypes.c_int64,
    "UINT64_T": ctypes.c_uint64,
    "DOUBLE": ctypes.c_double,
    "CHAR": ctypes.c_char,
    "C_BOOL": ctypes.c_bool,
}


class Variable(NamedTuple):
    place: int
    element: Any
    choices: dict[str, int]


def call(function: str, *arguments: Any) -> int:
    status: int = getattr(process, f"MPI_T_{function}")(*arguments)
    return status


@lru_cache(maxsize=None)
def open_mpit() -> dict[int, Any]:
    """Returns the C type of each datatype's handle, which differs between MPI libraries."""
    from mpi4py import MPI

    if call("init_thread", MPI.THREAD_MULTIPLE, byref(c_int())) != 0:
        raise RuntimeError("cannot start MPI_T")
    mask = 256 ** MPI._sizeof(MPI.Datatype) - 1
    return {MPI._handleof(getattr(MPI, name)) & mask: kind for name, kind in TYPES.items()}


def choices_of(enum: c_void_p) -> dict[str, int]:
    count, value, name = c_int(), c_int(), ctypes.create_string_buffer(NAME_SIZE)
    choices = {}
    if enum and call("enum_get_info", enum, byref(count), None, None) == 0:
        for item in range(count.value):
            call("enum_get_item", enum, item, byref(value), name, byref(c_int(NAME_SIZE)))
            choices[name.value.decode()] = value.value
    return choices


def find(kind: str, wanted: str) -> Variable:
    """By its name alone, since the numbers of the classes differ between MPI libraries too."""
    types = open_mpit()
    name, datatype, enum = ctypes.create_string_buffer(NAME_SIZE), c_void_p(), c_void_p()
    before, after = ([None] * 2, [None] * 6) if kind == "pvar" else ([None], [None] * 4)
    for place in itertools.count():
        arguments = [name, byref(c_int(NAME_SIZE)), *before, byref(datatype), byref(enum), *after]
        if call(f"{kind}_get_info", place, *arguments) != 0:
            break
        if name.value == wanted.encode():
            return Variable(place, types[datatype.value or 0], choices_of(enum))
    raise KeyError(f"there is no {kind} {wanted}")


def decode(variable: Variable, buffer: Any) -> Value | list[Value]:
    if variable.element is ctypes.c_char:
        return str(buffer.value.decode(errors="replace"))
    names = {number: name for name, number in variable.choices.items()}
    if set(variable.choices) == {"false", "true"}:
        return bool(buffer[0])
    values: list[Value] = [names.get(element, element) for element in buffer]
    return values[0] if len(values) == 1 else values


class Pvar:
    """A handle on a pvar of this rank. As in MPI_T, a counter or a timer counts from now on, and a
    pvar that is bound to a communicator is read on MPI_COMM_WORLD."""

    def __init__(self, name: str) -> None:
        self.name = name
        if not is_loaded():
            return
        self._variable = find("pvar", name)
        self._session, self._handle, count = c_void_p(), c_void_p(), c_int()
        call("pvar_session_create", byref(self._session))
        place, handle = self._variable.place, byref(self._handle)
        if call("pvar_handle_alloc", self._session, place, None, handle, byref(count)) != 0:
            raise RuntimeError(f"cannot open {name}")
        self._buffer = (self._variable.element * count.value)()
        # A continuous one refuses, and runs already.
        call("pvar_start", self._session, self._handle)

    def read(self) -> Value | list[Value] | None:
        """None without pvarium."""
        if not is_loaded():
            return None
        if call("pvar_read", self._session, self._handle, self._buffer) != 0:
            raise RuntimeError(f"cannot read {self.name}")
        return decode(self._variable, self._buffer)

    def __del__(self) -> None:
        if getattr(self, "_session", None) and process:
            process.MPI_T_pvar_session_free(ctypes.pointer(self._session))


def encode(variable: Variable, count: int, value: Value) -> Any:
    if variable.element is ctypes.c_char:
        return ctypes.create_string_buffer(str(value).encode())
    if isinstance(value, str):
        numbers = {name.lower(): number for name, number in variable.choices.items()}
        if value.lower() not in numbers:
            raise ValueError(f"it takes {' or '.join(variable.choices) or 'a number'}")
        value = numbers[value.lower()]
    buffer = (variable.element * count)(value)
    if buffer[0] != value:
        raise ValueError("it is out of range")
    return buffer


def access_cvar(name: str, value: Value | None) -> Value | list[Value]:
    variable, handle, count = find("cvar", name), c_void_p(), c_int()
    if call("cvar_handle_alloc", variable.place, None, byref(handle), byref(count)) != 0:
        raise RuntimeError(f"cannot open {name}")
    try:
        if value is not None and call("cvar_write", handle, encode(variable, count.value, value)):
            raise ValueError("it refuses that value, or any at this time")
        buffer = (variable.element * count.value)()
        if call("cvar_read", handle, buffer) != 0:
            raise RuntimeError(f"cannot read {name}")
        return decode(variable, buffer)
    except (ValueError, TypeError) as error:
        raise ValueError(f"cannot set {name} to {value!r}: {error}") from None
    finally:
        call("cvar_handle_free", byref(handle))


def get_cvar(name: str) -> Value | list[Value] | None:
    """Its value on this rank, with an enum as its name. None without pvarium."""
    return access_cvar(name, None) if is_loaded() else None


def set_cvar(name: str, value: Value) -> None:
    """Sets it on this rank. If it must be equal on all ranks, all must set it between the same two
    collectives."""
    if is_loaded():
        access_cvar(name, value)
