"""The `gridcount` command, which here can also reach a cluster."""

import sys
from contextlib import ExitStack

from . import _native
from ._counting import cluster_at


def main() -> int:
    with ExitStack() as stack:
        words = ["gridcount", *sys.argv[1:]]
        return _native.main(words, lambda address: cluster_at(address, stack))


if __name__ == "__main__":
    sys.exit(main())
