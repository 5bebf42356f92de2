"""Writes the files beside it, from the first puzzles of data/easy.txt.

Needs numpy, pandas, pyarrow, polars, openpyxl and odfpy. Run it as `python make.py XDOKU`.
"""

import datetime as dt
import subprocess
import sys
import zipfile
from decimal import Decimal
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl

HERE = Path(__file__).parent
PUZZLES = (HERE / "../../data/easy.txt").read_text().replace(".", "0").split()[:5]
SOLUTIONS = subprocess.check_output([sys.argv[1], "solve", "-q"], input="\n".join(PUZZLES), text=True).split()
X, Y = (np.array([list(map(int, text)) for text in texts]) for texts in (PUZZLES, SOLUTIONS))
BOARDS = X.reshape(-1, 9, 9)
FRAME = pd.DataFrame({"id": range(5), "puzzle": PUZZLES, "solution": SOLUTIONS})


def write_parquet() -> None:
    FRAME.to_parquet(HERE / "read/pandas.parquet", row_group_size=2)
    pd.DataFrame({"x": X.tolist()}).to_parquet(HERE / "read/lists.parquet", compression="gzip")
    pd.DataFrame(X).add_prefix("c").to_parquet(
        HERE / "read/cells.parquet", write_statistics=False, store_schema=False
    )
    pl.DataFrame({"grid": BOARDS.astype(np.uint8)}).write_parquet(
        HERE / "read/squares.parquet", compression="lz4"
    )
    typed = {
        "puzzle": PUZZLES,
        "small": pl.Series([-3, None, 0, 1, 2], dtype=pl.Int8),
        "large": pl.Series([2**64 - 1, 0, 1, 2, None], dtype=pl.UInt64),
        "rating": pl.Series([0.1, float("nan"), None, float("inf"), 2], dtype=pl.Float32),
        "seen": [True, None, False, True, True],
        "day": [dt.date(2024, 2, 29)] * 5,
        "clock": [dt.time(1, 2, 3)] * 5,
        "moment": [dt.datetime(1969, 1, 2, 3, 4, 5, 678000, dt.UTC)] * 5,
        "price": [Decimal("-0.05")] * 5,
        "tags": [["a", None], [], None, ["b"], ["c"]],
        "steps": [[[1, 2], [], None], None, [], [[None]], [[3]]],
        "about": [{"by": "é", "marks": [1]}, None, *[{"by": None, "marks": []}] * 3],
        "note": ["", None, "null", "1", "x"],
    }
    pl.DataFrame(typed).write_parquet(HERE / "read/typed.parquet")
    pl.DataFrame({"puzzle": [PUZZLES[0], None, PUZZLES[2][1:]]}).write_parquet(HERE / "odd/gaps.parquet")
    FRAME.to_parquet(HERE / "odd/brotli.parquet", compression="brotli")


def write_arrays() -> None:
    np.save(HERE / "read/bytes.npy", BOARDS.astype(np.uint8))
    np.save(HERE / "read/big-endian.npy", X.astype(">i4"))
    np.save(HERE / "read/fortran.npy", np.asfortranarray(BOARDS.astype(np.float32)))
    np.save(
        HERE / "read/half-with-nan.npy", np.where(BOARDS == 0, np.nan, BOARDS).astype(np.float16)[:, None]
    )
    np.save(HERE / "read/strings.npy", np.array(PUZZLES))
    np.save(HERE / "read/string-pairs.npy", np.array([PUZZLES, SOLUTIONS], dtype="S").T)
    np.savez_compressed(HERE / "read/xy.npz", y=Y, x=X, rating=np.arange(5) / 2, version=np.array(3))
    np.save(HERE / "odd/one.npy", BOARDS[0])
    np.save(HERE / "odd/one-hot.npy", np.eye(10, dtype=np.uint8)[BOARDS[:2]])
    np.save(HERE / "odd/objects.npy", np.array(PUZZLES, dtype=object))
    np.savez_compressed(HERE / "odd/splits.npz", train=X[:3], test=X[3:])


def write_workbooks() -> None:
    for extension in ("xlsx", "ods"):
        with pd.ExcelWriter(HERE / f"read/table.{extension}") as book:
            pd.DataFrame({"About": ["Five easy ones"]}).to_excel(book, sheet_name="Notes", index=False)
            FRAME.to_excel(book, sheet_name="Data", index=False)
    with pd.ExcelWriter(HERE / "odd/splits.xlsx") as book:
        FRAME[:3].to_excel(book, sheet_name="train", index=False)
        FRAME[3:].to_excel(book, sheet_name="test", index=False)
    lossy = pd.DataFrame({"id": [1, 2], "puzzle": [PUZZLES[0], float(PUZZLES[1])]})
    lossy.to_excel(HERE / "odd/number.xlsx", index=False)
    drawn = openpyxl.Workbook()
    for (board, row, column), digit in np.ndenumerate(BOARDS):
        drawn.worksheets[0].cell(2 + 10 * board + row, 2 + column, int(digit) or None)
    drawn.save(HERE / "read/drawn.xlsx")
    drawn.worksheets[0].delete_rows(2)
    drawn.save(HERE / "odd/empty-edge.xlsx")


def write_archive(path: str, files: dict[str, str | bytes]) -> None:
    with zipfile.ZipFile(HERE / path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


if __name__ == "__main__":
    for folder in ("read", "odd"):
        (HERE / folder).mkdir(exist_ok=True)
    write_parquet()
    write_arrays()
    write_workbooks()
    write_archive(
        "read/kaggle.zip",
        {
            "README.md": f"Such as:\n{PUZZLES[0]}\n",
            "__MACOSX/._sudoku.csv": b"\0\5\26\7",
            "dataset-metadata.json": '{"title": "Sudoku"}',
            "sudoku.csv": FRAME.to_csv(index=False),
        },
    )
    write_archive("read/parquet.zip", {"data/train.parquet": FRAME.to_parquet()})
    write_archive("odd/splits.zip", {"train": "\n".join(PUZZLES[:3]), "test": "\n".join(PUZZLES[3:])})
