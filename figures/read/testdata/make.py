"""Writes the binary fixtures with the programs that users write theirs with. Run it in this folder."""

import datetime as dt
from decimal import Decimal

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.utils.datetime import CALENDAR_MAC_1904


def write_workbook(name: str, mac: bool) -> None:
    book = openpyxl.Workbook()
    if mac:
        book.epoch = CALENDAR_MAC_1904
    book.active.title = "Notes"
    book.active.append(["Measured in the spring"])
    sheet = book.create_sheet("Runs")
    sheet["B1"] = "Growth"
    rows = [
        ["arm", "day", "at", "mass", "share", "ok", "code", "lap"],
        ["ctrl", dt.date(2026, 3, 4), dt.datetime(2026, 3, 4, 10, 30, 1), 1.234, 0.125, True, "007", dt.time(1, 2, 3)],
        [None, dt.date(2026, 3, 15), None, "#N/A", 0.5, False, "12", None],
    ]
    for line, row in enumerate(rows, 3):
        for column, value in enumerate(row, 2):
            sheet.cell(line, column, value)
    sheet.merge_cells("B4:B5")
    sheet["E4"].number_format = '0.0 "days"'
    sheet["F4"].number_format = "0%"
    book.save(name)


write_workbook("runs.xlsx", mac=False)
write_workbook("runs-1904.xlsx", mac=True)

book = openpyxl.Workbook()
for row in [["x", "y"], [1, 2.5], [2, "=B2*2"], [3, 4]]:
    book.active.append(row)
mixed = book.create_sheet("Mixed")
for row in [["x", "y"], [1, "2,5"], [2, "3,5"], [3, 1.234]]:
    mixed.append(row)
book.save("two-sheets.xlsx")

moments = [dt.datetime(2026, 3, 4, 10, 30, 1), None, dt.datetime(1969, 12, 31)]
runs = pa.table({
    "arm": pa.array(["a", None, "a"]).dictionary_encode(),
    "n": pa.array([-1, None, 3], pa.int16()),
    "u": pa.array([2**32 - 1, 0, None], pa.uint32()),
    "small": pa.array([1, None, 2], pa.uint64()),
    "id": pa.array([2**64 - 1, 1, None], pa.uint64()),
    "x": [0.1, None, float("inf")],
    "half": pa.array(np.array([0.5, -2, 65504], np.float16)),
    "ok": [True, None, False],
    "day": [dt.date(2026, 3, 4), None, dt.date(1960, 1, 1)],
    "at": pa.array(moments, pa.timestamp("ns")),
    "price": pa.array([Decimal("-1.10"), None, Decimal("1234.56")], pa.decimal128(20, 2)),
    "fit": [{"a": 1.5}, None, {"a": None}],
    "tags": [[1], [], [2, 3]],
})
pq.write_table(runs, "runs.parquet", store_schema=False, write_statistics=False)
pq.write_table(runs, "runs-plain.parquet", store_schema=False, write_statistics=False, use_dictionary=False,
               compression="zstd", row_group_size=2, use_deprecated_int96_timestamps=True)

grid = np.array([[1, -2], [3, 4], [5, 6]])
np.save("grid.npy", grid.astype("<i2"))
np.save("grid-fortran.npy", np.asfortranarray(grid.astype(">f4")))
np.save("cube.npy", np.zeros((2, 2, 2), np.uint8))
np.save("objects.npy", np.array([None], object))
np.save("records.npy", np.array(
    [("é", b"ab", 0.5, True, "2026-03-04", 1500, 2**64 - 1), ("", b"c", np.nan, False, "NaT", "NaT", 1)],
    np.dtype([("name", "U3"), ("tag", "S2"), ("x", "f2"), ("ok", "?"), ("day", "M8[D]"), ("took", "m8[ms]"), ("id", "u8")], align=True)))
np.savez_compressed("run.npz", step=np.arange(3), loss=grid / 2, rate=0.1)
np.savez("uneven.npz", x=np.arange(3), y=np.arange(3) / 2, z=np.arange(2))
