"""What a build of the library says of itself through MPI_T."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

Item = dict[str, Any]
OWN_LABEL = " [provider: pvarium]"


def output_of(*command: str | Path, **settings: str) -> str:
    """Without the user's settings, so that each cvar has its default."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PVARIUM_", "MPIR_"))
    }
    return subprocess.check_output(command, env={**kept, **settings}, text=True)


def without_label(items: list[Item]) -> list[Item]:
    own = [item for item in items if item["description"].endswith(OWN_LABEL)]
    return [{**item, "description": item["description"].removesuffix(OWN_LABEL)} for item in own]


class Library:
    """pvarium's own categories, variables and events. `events` is None if the MPI has none."""

    def __init__(self, build: Path) -> None:
        listing = json.loads(output_of(build / "pvarium", "list", "--json"))
        provider = str(build / ".libs/libpvarium.so")
        outline = json.loads(output_of(build / "tools/docs/outline", LD_PRELOAD=provider))
        self.categories = {item["name"]: item for item in outline["categories"]}
        self.events = outline["events"] and without_label(outline["events"])
        self.variables = {
            kind: {item["name"]: item for item in listing[kind] if item["provider"] == "pvarium"}
            for kind in ("pvars", "cvars")
        }
        (mpi,) = re.findall(r'BUILT_MPI_LIBRARY "(.*)"', (build / "config.h").read_text())
        self.mpi_symbols = set(output_of("nm", "-D", "--defined-only", mpi).split())

    def members(self, kind: str, categories: list[str]) -> list[Item]:
        names = [name for category in categories for name in self.categories[category][kind]]
        return [self.variables[kind][name] for name in names if name in self.variables[kind]]
