"""variables.py BUILD-DIRECTORY PAGE: rewrites the tables of docs/variables.md from the library.

A table stands between `<!-- make docs: KIND [CATEGORY]... -->` and `<!-- end -->`. The result is
the same with any MPI, since what one lacks stays as it is: its functions, and the events."""

import itertools
import re
import sys
from pathlib import Path

from library import Item, Library

Row = tuple[str, ...]
TABLE = re.compile(r"^(<!-- make docs: (.*) -->\n)((?:.*\n)*?)(?=<!-- end -->)", re.M)
FUNCTION = re.compile(r"\bMPI_([A-Z][a-z]\w*)")
RANGE = re.compile(r" It takes a whole number from (\d+) to (\d+)\.")
FIXED = " It cannot be set after MPI_Init."
EQUAL = " Must be equal on all ranks."
NO_BOUND = {str(2**31 - 1), str(2**63 - 1)}
SCOPES = {"all_eq": "all equal", "readonly": "read-only"}


def code(*names: str) -> str:
    return ", ".join(f"`{name}`" for name in names)


def prose(description: str) -> str:
    marked = re.sub(r"[\w*<>]*_[\w*<>]+(\(\d\))?", r"`\g<0>`", description)
    return marked.replace("|", r"\|")


def table(head: str, rows: list[Row]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in [tuple(head.split("|")), *rows]]
    return "".join([lines[0], "|---" * (head.count("|") + 1) + "|\n", *lines[1:]])


def generalised(variable: Item, word: str) -> tuple[str, Item]:
    """The MPI function that it is named after, if any, and the variable with <word> for that."""
    name, description = variable["name"], variable["description"]
    for function in FUNCTION.findall(description):
        for case in (str.lower, str.upper):
            if f"_{case(function)}_" in name:
                return function, {
                    **variable,
                    "name": name.replace(f"_{case(function)}_", f"_<{case(word)}>_", 1),
                    "description": description.replace(f"MPI_{function}", f"MPI_<{word}>"),
                }
    return "", variable


def folded(variables: list[Item]) -> list[Item]:
    """Those that differ only in their collective become one, which says for which it exists."""
    families: dict[str, list[tuple[str, Item]]] = {}
    for variable in variables:
        function, general = generalised(variable, "collective")
        families.setdefault(repr(general), []).append((function, variable))
    everyone = {function for family in families.values() for function, _ in family if function}
    result = []
    for family in families.values():
        functions, first = [function for function, _ in family], family[0][1]
        if len(family) > 1:
            names = ", ".join(f"MPI_{function}" for function in functions)
            which = f"all {len(family)}" if set(functions) == everyone else names
            first = generalised(first, "collective")[1]
            first["description"] += f" For {which}."
        result.append(first)
    return result


def pvar_row(pvar: Item) -> Row:
    kind = f"generic {pvar['type']}" if pvar["class"] == "generic" else pvar["class"]
    unit = "" if pvar["unit"] == "none" else pvar["unit"]
    return code(pvar["name"]), kind, unit, prose(pvar["description"])


def values_of(cvar: Item) -> str:
    if "choices" in cvar:
        return ", ".join(cvar["choices"])
    if bounds := RANGE.search(cvar["description"]):
        least, most = bounds.groups()
        return f"{cvar['type']} from {least}" + ("" if most in NO_BOUND else f" to {most}")
    return str(cvar["type"])


def cvar_row(cvar: Item) -> Row:
    description, value = cvar["description"], cvar["value"]
    default = str(value).lower() if isinstance(value, bool) else str(value) or "empty"
    writable = "before `MPI_Init`" if FIXED in description else "always"
    if cvar["scope"] in ("readonly", "constant"):
        writable = "never"
    meaning = RANGE.sub("", description).replace(FIXED, "").replace(EQUAL, "")
    scope = SCOPES.get(cvar["scope"], cvar["scope"])
    return code(cvar["name"]), values_of(cvar), default, scope, writable, prose(meaning)


def event_row(event: Item) -> Row:
    runs = itertools.groupby(event["elements"], lambda element: str(element["type"]))
    elements = [f"{kind} {code(*(element['name'] for element in run))}" for kind, run in runs]
    return code(event["name"]), "; ".join(elements), prose(event["description"])


def category_row(category: Item) -> Row:
    parent = code(category["parent"]) if category["parent"] else ""
    return code(category["name"]), parent, prose(category["description"])


def forms_of_functions(pvars: list[Item]) -> list[Row]:
    """The table of functions has the meanings of their bytes, which differ."""
    forms = [generalised(pvar, "function")[1] for pvar in pvars]
    for form in forms:
        if form["unit"] == "bytes":
            form["description"] = "As in the next table."
    return sorted({pvar_row(form) for form in forms})


def function_rows(library: Library, categories: list[str], old_table: str) -> list[Row]:
    groups: dict[tuple[str, str], set[str]] = {}
    for category in categories:
        meanings: dict[str, str] = {}
        for pvar in library.members("pvars", [category]):
            function, form = generalised(pvar, "function")
            meanings.setdefault(function, "None")
            if pvar["unit"] == "bytes":
                meanings[function] = prose(form["description"])
        for function, meaning in meanings.items():
            groups.setdefault((category, meaning), set()).add(function)
    for category, listed, meaning in re.findall(r"^\| `(\w+)` \| (.*) \| (.*) \|", old_table, re.M):
        for function in listed.split(", "):
            if category in categories and f"MPI_{function}" not in library.mpi_symbols:
                groups.setdefault((category, meaning), set()).add(function)
    order = sorted(groups, key=lambda key: (categories.index(key[0]), key[1]))
    return [(code(key[0]), ", ".join(sorted(groups[key])), key[1]) for key in order]


def new_table(library: Library, marker: str, old_table: str) -> str:
    kind, *categories = marker.split()
    if kind == "categories":
        return table("Category|In|Content", list(map(category_row, library.categories.values())))
    if kind == "events":
        if library.events is None:
            return old_table.strip() + "\n"
        return table("Event|Elements|Meaning", list(map(event_row, library.events)))
    if kind == "cvars":
        rows = list(map(cvar_row, folded(library.members(kind, categories))))
        return table("Name|Values|Default|Scope|Writable|Meaning", rows)
    if kind == "pvars":
        rows = list(map(pvar_row, folded(library.members(kind, categories))))
        return table("Name|Class|Unit|Meaning", rows)
    if kind == "functions":
        forms = forms_of_functions(library.members("pvars", categories))
        rows = function_rows(library, categories, old_table)
        return f"{table('Name|Class|Unit|Meaning', forms)}\n" + table(
            "Category|Functions|`mpi_<function>_bytes`", rows
        )
    sys.exit(f"variables.py: there is no table of the kind {kind}")


def check_markers(library: Library, page: str) -> None:
    """Each variable must be in a category, and that in a marker."""
    missing = {(kind, name) for kind, names in library.variables.items() for name in names}
    for _, marker, _ in TABLE.findall(page):
        kind, *categories = marker.replace("functions", "pvars").split()
        if unknown := set(categories) - set(library.categories):
            sys.exit(f"variables.py: there is no category {min(unknown)}")
        missing -= {(kind, member["name"]) for member in library.members(kind, categories)}
    if missing:
        sys.exit(f"variables.py: no table has {min(missing)[1]}: add its category to a marker")


def main(build: Path, path: Path) -> None:
    library, page = Library(build.resolve()), path.read_text()
    check_markers(library, page)
    fresh = TABLE.sub(lambda old: f"{old[1]}\n{new_table(library, old[2], old[3])}\n", page)
    path.write_text(fresh)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]))
