"""The rows of each frame, from the JSON of one dump."""

from __future__ import annotations

from typing import Any, Dict, Iterator

Json = Dict[str, Any]
Rows = Iterator[Json]

ACCUMULATING = ("counter", "aggregate", "timer")


def members(ranges: str) -> list[int]:
    """The numbers of a set such as "0-3,8"."""
    numbers: list[int] = []
    for item in filter(None, ranges.replace(" ", "").split(",")):
        first, _, last = item.partition("-")
        numbers += range(int(first), int(last or first) + 1)
    return numbers


def hosts_of(dump: Json) -> list[Json]:
    hosts: list[Json] = dump.get("connections", {}).get("hosts", [])
    return hosts


def is_condensed(dump: Json) -> bool:
    return bool(dump.get("condensed", {}).get("values"))


def variable_rows(
    dump: Json, kind: str, values: Iterator[tuple[Json, int | str | None, Any]]
) -> Rows:
    hosts: dict[int | str | None, str] = {}
    if not is_condensed(dump):
        hosts = {rank: host["name"] for host in hosts_of(dump) for rank in members(host["ranks"])}
    for variable, rank, value in values:
        described = {key: variable.get(key) for key in ("name", "class", "unit", "provider")}
        lead = {"kind": kind, **described, "rank": rank, "host": hosts.get(rank)}
        elements = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, element in elements:
            if element is not None:
                yield {**lead, "index": index, "value": element}


def pvar_values(dump: Json) -> Iterator[tuple[Json, int | str | None, Any]]:
    for pvar in dump["pvars"]:
        if "per_rank" in pvar:
            yield from ((pvar, rank, value) for rank, value in enumerate(pvar["per_rank"]))
        elif pvar["class"] in ACCUMULATING:
            yield pvar, None, pvar.get("sum")
        else:
            yield from ((pvar, extreme, pvar.get(extreme)) for extreme in ("min", "max"))
        yield from ((pvar, None, group["value"]) for group in pvar.get("values", []))


def cvar_values(dump: Json) -> Iterator[tuple[Json, int | str | None, Any]]:
    if is_condensed(dump):
        for cvar in dump["cvars"]:
            yield from ((cvar, None, group["value"]) for group in cvar.get("differs") or [cvar])
        return
    seen = members(dump.get("snapshot", {}).get("seen", f"0-{int(dump['job']['ranks']) - 1}"))
    lacking: dict[str, set[int]] = {}
    for entry in dump.get("unreadable", []):
        if entry["kind"] == "cvar":
            lacking.setdefault(entry["name"], set()).update(members(entry["ranks"]))
    for cvar in dump["cvars"]:
        for group in cvar.get("differs", []):
            yield from ((cvar, rank, group["value"]) for rank in members(group["ranks"]))
        if not cvar.get("differs"):
            without = lacking.get(cvar["name"], set())
            yield from ((cvar, rank, cvar["value"]) for rank in seen if rank not in without)


def pvars(dump: Json) -> Rows:
    return variable_rows(dump, "pvar", pvar_values(dump))


def cvars(dump: Json) -> Rows:
    return variable_rows(dump, "cvar", cvar_values(dump))


def traffic(dump: Json) -> Rows:
    for flow in ("messages", "puts", "gets"):
        for pair in dump.get("traffic", {}).get(flow, []):
            yield {"flow": flow, "between": "ranks", **pair}
        for sender in dump.get("traffic_by_host", {}).get(flow, []):
            lead = {"flow": flow, "between": "hosts", "from": sender["from"]}
            for to, count, size in zip(sender["to"], sender["count"], sender["bytes"]):
                yield {**lead, "to": to, "count": count, "bytes": size}
            if "others" in sender:
                yield {**lead, **sender["others"]}


def regions(dump: Json) -> Rows:
    return (
        {**region, **region.get("efficiency", {}), "seconds": region["seconds"]}
        for region in dump.get("regions", [])
    )


def timeline(dump: Json) -> Rows:
    step = dump.get("timeline", {}).get("step_seconds", 0)
    for row in dump.get("timeline", {}).get("rows", []):
        for place, (share, size) in enumerate(zip(row["mpi_share"], row["bytes"])):
            span = {"start": place * step, "end": (place + 1) * step}
            yield {"ranks": row["ranks"], **span, "mpi_share": share, "bytes": size}


def job(dump: Json) -> Rows:
    yield {
        **dump.get("efficiency", {}),
        **dump["job"],
        "command": " ".join(dump["job"].get("command", [])),
        "hosts": len(hosts_of(dump)) or None,
        "overhead_seconds": dump.get("overhead", {}).get("seconds"),
    }
