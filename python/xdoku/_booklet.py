"""Pages for printing."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._containers import container_of
from ._inputs import File, Rows

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import Options


def booklet(
    puzzles: Any,
    path: str | os.PathLike[str] | None = None,
    *,
    format: Literal["html", "svg"] | None = None,
    title: str = "",
    titles: Iterable[str | None] | None = None,
    paper: Literal["a4", "letter"] = "a4",
    per_page: int | None = None,
    solutions: bool = True,
    **options: Unpack[Options],
) -> str:
    """The pages of `xdoku convert --format html`: graded boards, with their solutions at the back.

    They are written to `path` too, if there is one. The format is `svg` if that ends in `.svg`. `title` heads
    each page, and `titles` has one for each puzzle; a file's puzzles take theirs from its fields.
    """
    is_svg = path is not None and Path(path).suffix.lower() == ".svg"
    settings = {**options, "format": format or ("svg" if is_svg else "html"), "title": title}
    settings |= {"paper": paper, "per_page": per_page, "solutions": solutions}
    container = container_of(puzzles, options)
    source = container.input()
    if titles is not None:
        if isinstance(source, File):
            raise TypeError("a file can't be paired with titles: give it a field named title")
        names = [titles] if isinstance(titles, str) else list(titles)
        if len(names) != len(container):
            raise ValueError(f"{len(container)} puzzles, but {len(names)} titles")
        source = Rows(len(names), ["puzzle", "title"], lambda a, b: [container.load(a, b), names[a:b]])
        settings["column"] = "puzzle"
    text = _native.booklet(source, settings)
    if path is not None:
        Path(path).write_bytes(text.encode())
    return text
