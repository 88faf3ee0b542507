"""Benchmark reports with chosen figures, for the tests of comparing and plotting."""

import csv
import io
import json

from support import TESTS, CommandTest

# Written by release 1.0. Only the host's name was changed.
RELEASED = TESTS / "data" / "reports"
NODES = 1141190286


def row(threads=1, seconds=1.0, spread=0.01, n=None, workload="subtrees-1", engine="auto",
        kernel="auto", repetitions=9, **fields):
    """A score's row, or with `n` that of a count."""
    subject = f"score/{workload}" if n is None else f"count/n:{n}/engine:{engine}"
    return {"name": f"{subject}/kernel:{kernel}/runtime:pthreads/pin:auto/threads:{threads}",
            "threads": threads, "repetitions": repetitions, "median_seconds": seconds,
            "spread": spread, "nodes_per_second": NODES * threads / seconds if n is None else None,
            "date": "2026-01-01T00:00:00+00:00", "host": "alpha", "cpu": "Some CPU",
            "signature": "77f41b67cfa9af" if n is None else None, "default_threads": 2} | fields


def csv_text(rows, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0].keys(), **{"lineterminator": "\n"} | dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


class ReportTest(CommandTest):
    def setUp(self):
        self.folder = self.temporary_folder()

    def file(self, content, suffix=".csv"):
        path = self.folder / f"{len(list(self.folder.iterdir()))}{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def history(self, *rows):
        return self.file(csv_text(rows))

    def released_score(self, change):
        """The JSON report of release 1.0, after `change` has edited it."""
        report = json.loads((RELEASED / "v1-score.json").read_text())
        change(report)
        return self.file(json.dumps(report), ".json")
