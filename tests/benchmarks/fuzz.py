"""Fuzz one reader with atheris (pip install atheris), for ten minutes:

python -m tests.benchmarks.fuzz replay|notation|code|settings|bot|progress|table|link
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["durak_tui"]):
    from tests import readers

if __name__ == "__main__":
    reader = getattr(readers, sys.argv[1])
    corpus = Path(tempfile.mkdtemp())
    for number, sample in enumerate(readers.SAMPLES[reader]):
        (corpus / str(number)).write_bytes(sample)
    flags = ["-max_total_time=600", "-max_len=3000", "-print_final_stats=1", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", *flags], reader)
    atheris.Fuzz()
