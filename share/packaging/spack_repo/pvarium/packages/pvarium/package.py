"""A recipe for Spack. It has not been run, since Spack could not be had where it was written."""

from pathlib import Path

from spack.package import depends_on, variant, version
from spack_repo.builtin.build_systems.autotools import AutotoolsPackage


class Pvarium(AutotoolsPackage):
    """A profiler that says why an MPI job is slow, and offers its figures through MPI_T."""

    # The clone that holds this recipe.
    git = Path(__file__).resolve().parents[6].as_uri()

    version("main", branch="main")

    variant("top", default=True, description="Build pvarium top")
    variant("serve", default=True, description="Build pvarium serve")

    depends_on("c", type="build")
    for tool in ("autoconf", "automake", "libtool", "m4", "pkgconfig"):
        depends_on(tool, type="build")
    for library in ("mpi", "jansson@2.13:", "zlib-api", "elfutils", "hwloc@2.1:"):
        depends_on(library)
    depends_on("ncurses", when="+top")
    depends_on("libmicrohttpd@0.9.71:", when="+serve")

    def configure_args(self) -> list[str]:
        return [
            f"MPICC={self.spec['mpi'].mpicc}",
            *self.with_or_without("ncurses", variant="top"),
            *self.with_or_without("libmicrohttpd", variant="serve"),
        ]
