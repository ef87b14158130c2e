"""plot_scaling.py PICTURE DUMP...: plots the speedup and the efficiencies of a scaling study."""

import sys

import pvarium
from matplotlib import pyplot

if len(sys.argv) < 3:
    sys.exit(__doc__)
picture, *dumps = sys.argv[1:]
jobs = pvarium.load(dumps).job.sort_values("ranks").set_index("ranks")
jobs["speedup"] = jobs.wall_seconds.iloc[0] / jobs.wall_seconds
jobs["ideal"] = jobs.index / jobs.index[0]

figure, (left, right) = pyplot.subplots(1, 2, figsize=(9, 4), layout="constrained")
jobs[["speedup", "ideal"]].plot(ax=left, style=["o-", ":"], xticks=jobs.index)
jobs[["parallel", "load_balance", "communication"]].plot(
    ax=right, style="o-", xticks=jobs.index, ylim=(0, 1.05), ylabel="efficiency"
)
figure.savefig(picture)
