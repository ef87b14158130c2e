"""enlarge_dump.py SAMPLE RANKS: prints a dump like SAMPLE for a job of that size.

It is as hard on a page as a dump can be: every bin of each heat map gets traffic. The host in the
middle has TCP within itself, and the last rank is late.
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

RANKS_PER_HOST = 32
TCP = {"method": "ucx=tcp;eth0", "kind": "tcp", "evidence": "observed"}


def spread_pvar(pvar: dict[str, Any], ranks: int, chance: random.Random) -> None:
    first = pvar["per_rank"][0]
    if pvar["name"] == "mpi_time":
        times = [chance.uniform(40, 60) for _ in range(ranks - 1)] + [1.0]
        pvar.update(per_rank=times, sum=sum(times), min=1.0, max=max(times))
        return
    pvar["per_rank"] = [first] * ranks
    if isinstance(first, list):
        pvar.update(sum=[element * ranks for element in first], min=first, max=first)
    elif not isinstance(first, str):
        pvar.update(sum=first * ranks, min=first, max=first)


def random_pairs(ranks: int, chance: random.Random) -> list[dict[str, int]]:
    return [
        {"from": rank, "to": chance.randrange(ranks), "count": count, "bytes": count * 65521}
        for rank in range(ranks)
        for count in [chance.randrange(1, 10**6)]
    ]


def enlarge(dump: dict[str, Any], ranks: int) -> None:
    chance = random.Random(1)
    dump["job"].update(ranks=ranks, wall_seconds=100, rank_seconds=100 * ranks)
    # As in any large job.
    dump["pvars"] = [pvar for pvar in dump["pvars"] if not pvar["name"].startswith("peer_")]
    for pvar in dump["pvars"]:
        spread_pvar(pvar, ranks, chance)
    dump["traffic"] = {flow: random_pairs(ranks, chance) for flow in ["messages", "puts", "gets"]}
    hosts = [
        {"name": f"node-{host}", "ranks": f"{first}-{min(first + RANKS_PER_HOST, ranks) - 1}"}
        for host, first in enumerate(range(0, ranks, RANKS_PER_HOST))
    ]
    odd = len(hosts) // 2
    exceptions = [{"from": odd, "to": str(odd), **TCP}]
    dump["connections"].update(hosts=hosts, exceptions=exceptions, unused=[])


def main() -> None:
    dump = json.loads(Path(sys.argv[1]).read_text())
    enlarge(dump, int(sys.argv[2]))
    print(json.dumps(dump))


if __name__ == "__main__":
    main()
