import os
import shutil
import subprocess
import sys

import numpy as np

from model.engines.int8 import Products
from tests.support import ROOT


def test_products_are_exact_even_at_the_extremes_that_saturate_avx2():
    rng = np.random.default_rng(0)
    weights = rng.choice([-1, 1], (2, 300, 131)).astype(np.float32)
    rows = rng.choice([0, 1, 254, 255], (2, 9, 131)).astype(np.uint8)
    products = Products(list(weights))
    found = np.stack(products(rows)) * products.scales[:, None]
    assert (found == (rows - 128.0) @ weights.transpose(0, 2, 1)).all()


def test_kernels_are_cached_when_the_install_folder_cant_be_written(tmp_path):
    shutil.copytree(ROOT / "model", tmp_path / "model", ignore=shutil.ignore_patterns("__py*"))
    (tmp_path / "model" / "__pycache__").touch()  # a file in the way stops even root
    script = (
        "import model.shapes as s, numpy; s.shapes_of(numpy.ones(1, int), numpy.arange(2), False);"
        "print(len(s._shapes.stats.cache_hits))"
    )
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    environment.pop("NUMBA_CACHE_DIR", None)
    for hits in b"0", b"1":
        output = subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=environment
        )
        assert output.strip() == hits
