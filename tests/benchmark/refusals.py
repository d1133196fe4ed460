"""How soon a file past each limit is refused, with memory capped at 1 GB."""

from tests.oversized import OVERSIZED, OVERSIZED_SHEETS


def past_each_limit(bench):
    yield "past the limit on", "refused in"
    for limit, text in OVERSIZED.items():
        file = bench.save("big.yaml", text())
        cost = bench._replace(runs=1).kitgen("build", file, status=1, cap=10**9)
        assert "too-big" in cost.output, cost.output[:2000]
        yield limit, cost
    for name, content in OVERSIZED_SHEETS.items():
        (bench.folder / name).write_bytes(content())
        cost = bench._replace(runs=1).kitgen("cards", name, status=1, cap=10**9)
        assert "too-big" in cost.output, cost.output[:2000]
        yield name, cost
