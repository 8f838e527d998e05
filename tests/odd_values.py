"""What a Python caller might pass by mistake, or out of a NumPy habit."""

import io
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

_ENDLESS = {}
_ENDLESS["again"] = _ENDLESS

NEVER_RIGHT = [
    object(),
    [object()],
    [[None]],
    1j,
    -2.5,
    np.nan,
    np.inf,
    np.full((2, 3), -0.5),
    pd.NA,
    pd.NaT,
    [pd.NA],
    pd.Series([pd.NA]),
    pd.DataFrame(),
    pd.DataFrame({"id": ["colliery"], "value": [20]}),
    pl.DataFrame({"id": ["colliery"], "value": [20]}),
    pl.LazyFrame({"id": ["colliery"]}),
    pl.col("id"),
    pa.table({"id": ["colliery"]}),
    io.StringIO("id,value"),
    range(10**12),
    len,
]
ODD = [
    *NEVER_RIGHT[:-2],
    *(
        None,
        True,
        False,
        0,
        2,
        2.0,
        10**400,
        Decimal(2),
        "",
        "2",
        "a\0b",
        b"odd",
        bytearray(b"odd"),
        Path("odd"),
    ),
    *(np.True_, np.int8(2), np.float32(2), np.str_("odd"), np.array(2), np.array([2, 2]), np.array([])),
    *([], [None], [2], ["odd"], [{}], {2}, {}, {2: 2}, {None: None}, {"odd": np.ones(2)}, _ENDLESS),
]
