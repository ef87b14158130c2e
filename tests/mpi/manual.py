"""The pages of the manual, their code blocks, and the shape of the output that those show."""

import re
from typing import NamedTuple

from harness import MPI_NAME, SOURCE

PAGES = [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]
FENCED = re.compile(r"^( *)```(.*)\n((?:.*\n)*?)\1```$", re.M)


class Block(NamedTuple):
    page: str
    language: str
    text: str

    @property
    def title(self):
        return f"{self.page}: {self.text.splitlines()[0].removeprefix('$ ')}"


BLOCKS = [
    Block(page.name, language, re.sub(f"(?m)^{indent}", "", text))
    for page in PAGES
    for indent, language, text in FENCED.findall(page.read_text())
]

# What differs between runs, machines and MPIs: each as a page shows it, and what may stand there.
VARYING = {
    r"node-[a-z]": r"\S+",
    r"MPICH 4\.0\.2": re.escape(MPI_NAME),
    r"ucx=\S+": r"\S+",
    r"observed": "(observed|selected|inferred)",
    r"MPI_\w+": r"MPI_\w+",
    r"\./app.*": ".+",
    r"app\.c": r"\S+",
    r"/home/.*": "/.+",
    r"(?<=_ALGORITHM=)\w+": r"\w+",
    r"\d+ h \d+ min|[\d.]+ [num]?s\b": r"[\d.]+\s+[num]?s",
    r"[\d.]+ (?:[KMG]i)?B\b": r"[\d.]+\s+([KMG]i)?B",
    r"\d+(?:\.\d+)?": r"\d+(\.\d+)?",
    r" +": r"\s+",
}


def shape_of(shown):
    """A pattern for output like this. A line of `...` stands for any lines, and words may wrap."""
    pattern = r"\s*"
    for line in shown.splitlines():
        if line == "...":
            pattern += r"(?s:.*?)"
            continue
        for part in re.finditer("|".join(f"({old})" for old in [*VARYING, "."]), line.strip()):
            pattern += [*VARYING.values(), re.escape(part[0])][part.lastindex - 1]
        pattern += r"\s+" if line.strip() else ""
    return pattern
