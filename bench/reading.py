"""Times the reading of a graph in each format, and of one ten times as large."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

SIZES = [8_000, 80_000]
Edges = list[tuple[int, int]]


def lines(template: str, items: Edges | list[tuple[int]]) -> str:
    return "".join(template.format(*item) + "\n" for item in items)


def declared(head: str, node: str, edge: str, tail: str) -> Callable[[int, Edges], str]:
    def write(size: int, edges: Edges) -> str:
        nodes = [(at,) for at in range(1, size + 1)]
        return head + lines(node, nodes) + lines(edge, edges) + tail

    return write


def node_link(size: int, edges: Edges) -> str:
    links = [{"source": a, "target": b, "km": 2.5} for a, b in edges]
    return json.dumps({"nodes": [{"id": at} for at in range(1, size + 1)], "edges": links})


def sparse6(size: int, edges: Edges) -> str:
    width, bits, vertex = (size - 1).bit_length(), [f"{size:018b}"], 0
    for a, b in sorted(edges, key=max):
        bits.append(f"{int(b - 1 > vertex)}{a - 1:0{width}b}")
        vertex = b - 1
    text = "".join(bits) + "1" * 5
    return ":~" + "".join(chr(63 + int(text[at : at + 6], 2)) for at in range(0, len(text) - 5, 6))


FORMATS: dict[str, Callable[[int, Edges], str]] = {
    "edges": lambda _, edges: "source,target,km\n" + lines("v{},v{},2.5", edges),
    "edges, as tuples": lambda _, edges: lines("({}, {}),", edges),
    "adjacency": lambda _, edges: lines("v{}: v{}", edges),
    "dimacs": lambda size, edges: f"p edge {size} {len(edges)}\n" + lines("e {} {}", edges),
    "hcp": lambda size, edges: (
        f"DIMENSION : {size}\nEDGE_DATA_SECTION\n" + lines("{} {}", edges) + "-1\n"
    ),
    "sparse6": sparse6,
    "graphml": declared(
        "<graphml><graph>",
        '<node id="{}"/>',
        '<edge source="{}" target="{}"><data key="km">2.5</data></edge>',
        "</graph></graphml>",
    ),
    "gml": declared("graph [", "node [ id {} ]", "edge [ source {} target {} km 2.5 ]", "]"),
    "dot": declared("graph {", "{};", "{} -- {} [km=2.5];", "}"),
    "json": node_link,
}


def seconds_to_read(gridcount: str, file: Path) -> float:
    """The command reads the whole file before it can know that a vertex is missing."""
    started = time.perf_counter()
    command = [gridcount, "count", "paths", str(file), "--from", "nowhere"]
    outcome = subprocess.run(command, capture_output=True, text=True, check=False)
    if "no vertex 'nowhere'" not in outcome.stderr:
        sys.exit(f"error: {file.name} was not read: {outcome.stderr}")
    return time.perf_counter() - started


def report(gridcount: str, runs: int) -> None:
    sizes = " | ".join(f"{size:,} vertices" for size in SIZES)
    print(f"\n| format | {sizes} | times as long | MB/s |\n" + "| --- " * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("small", "large")]
        for name, write in FORMATS.items():
            for file, size in zip(files, SIZES, strict=True):
                strip = [(at, at + step) for step in (1, 2) for at in range(1, size + 1 - step)]
                file.write_text(write(size, strip))
            rounds = [[seconds_to_read(gridcount, file) for file in files] for _ in range(runs)]
            small, large = map(min, zip(*rounds, strict=True))
            speed = files[1].stat().st_size / large / 1e6
            print(f"| {name} | {small:.3g} s | {large:.3g} s | {large / small:.1f} | {speed:.0f} |")
