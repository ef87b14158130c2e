"""Reads pvarium's dumps into pandas, and reaches pvarium from within an mpi4py job."""

from .dumps import Dump, DumpError, load
from .mpit import Pvar, get_cvar, set_cvar
from .provider import Counter, is_loaded, region

__all__ = [
    "Counter",
    "Dump",
    "DumpError",
    "Pvar",
    "get_cvar",
    "is_loaded",
    "load",
    "region",
    "set_cvar",
]
