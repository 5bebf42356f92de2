"""One question about some puzzles, and the shapes that its result can take."""

import json
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from . import _native
from ._containers import Arrow, NumberArray, Pandas, Polars, answers_to, container_of
from ._inputs import CODES, Array, Input, Rows, Selection
from ._values import in_form_of


class Query:
    """Each method runs the question, and gives one of its columns in the container of the puzzles."""

    def __init__(
        self, question: str, puzzles: Any, options: Mapping[str, Any], answers: Any = None, **own: Any
    ) -> None:
        self.question, self.options = question, {**options, **own}
        self.container = container_of(puzzles, self.options)
        if isinstance(self.container, NumberArray) and self.container.frame:
            self.options["layout"] = self.container.frame.layout
        self.input = self.container.input() if answers is None else self._paired(answers)

    def _paired(self, answers: Any) -> Input:
        ours = self.container
        theirs = answers_to(ours, answers, self.options)
        if isinstance(ours, Pandas) and isinstance(theirs, Pandas) and ours.is_reordering_of(theirs):
            raise ValueError(
                "the puzzles and the answers have the same index in another order: pass "
                "answers.reindex(puzzles.index) to pair them by label, or answers.to_numpy() by position"
            )
        if len(ours) != len(theirs):
            raise ValueError(f"{len(ours)} puzzles, but {len(theirs)} answers")
        if isinstance(ours, NumberArray) and isinstance(theirs, NumberArray):
            cells = theirs.puzzles
            fits = cells.min(initial=0) >= 0 and cells.max(initial=0) < 256
            if cells.shape == ours.puzzles.shape and fits:
                return Array(ours.puzzles, cells.astype(np.uint8), self.options.get("layout"))
        self.options |= {"column": "puzzle", "answer": "answer"}
        return Rows(len(ours), ["puzzle", "answer"], lambda *span: [ours.load(*span), theirs.load(*span)])

    def run(self, selection: Selection) -> _native.Answers:
        return _native.ask(self.question, self.input, selection, self.options)

    def words(self, column: str = "verdict") -> Any:
        """`verdict` or `outcome`."""
        if self.container.mixes_types:
            return self.container.wrap(self.run(Selection([column])).columns[column])
        return self.container.wrap_packed(self.run(Selection([column], packed=True)).columns[column])

    def texts(self, column: str, or_verdict: bool = False) -> Any:
        """A column of text. Where there is none: None, or the verdict."""
        packed = self.container.takes_arrow
        values = self.run(Selection([column], packed, or_verdict=or_verdict)).columns[column]
        return self.container.wrap_packed(values) if packed else self.container.wrap(values)

    def json_lists(self, column: str) -> Any:
        """A column of lists, with the verdict where there is none. A typed column can't hold them."""
        texts = self.run(Selection([column], or_verdict=True)).columns[column]
        lists = [json.loads(text) if text.startswith("[") else text for text in texts]
        return lists if isinstance(self.container, Arrow | Polars) else self.container.wrap_boards(lists, 1)

    def number_pairs(self, first: str, second: str) -> Any:
        """Two columns of numbers, as a pair for each puzzle, or else its verdict."""
        found = self.run(Selection(["verdict", first, second])).columns
        rows = zip(found["verdict"], found[first], found[second], strict=True)
        pairs = [verdict if one is None else (float(one), float(other)) for verdict, one, other in rows]
        return pairs if isinstance(self.container, Arrow | Polars) else self.container.wrap_boards(pairs, 1)

    def numbers(self, column: str) -> Any:
        """A column of numbers. Where there is none, a list has the verdict and a column a missing value."""
        kind, values, _ = self.run(Selection([column], packed=True, or_verdict=True)).columns[column]
        if self.container.mixes_types:
            return self.container.wrap([CODES.get(number, number) for number in values.tolist()])
        return self.container.wrap_packed((kind, values, values >= 0))

    def boards(self, column: str) -> Any:
        """A column of boards, each in its puzzle's form. Where there is none: the verdict, or its code."""
        container = self.container
        if isinstance(container, NumberArray):
            selection = Selection([column], area=container.puzzles.shape[1], or_verdict=True)
            boards = self._as_boards(self.run(selection).columns[column])
            return boards[0] if container.is_single else boards
        answers = self.run(Selection([column], container.takes_arrow, or_verdict=True))
        values = answers.columns[column]
        if not answers.saw_lists and not container.holds_lists():
            return container.wrap_packed(values) if container.takes_arrow else container.wrap(values)
        if container.takes_arrow:
            from . import _arrow

            values = _arrow.unpack(values).to_pylist()
        verdicts = {*CODES.values(), "conflict"}
        boards = [
            line if line in verdicts else self._in_form_of(item, line)
            for item, line in zip(container.items(), values, strict=True)
        ]
        return container.wrap_boards(boards, 0)

    def board_lists(self, *columns: str, run: Callable[[Selection], _native.Answers] | None = None) -> Any:
        """For each puzzle, the boards of all its rows that have every one of these columns.

        A puzzle that was not searched to the end has its verdict.
        """
        container = self.container
        area = container.puzzles.shape[1] if isinstance(container, NumberArray) else None
        answers = (run or self.run)(Selection(["row", "verdict", *columns], area=area))
        found, total = answers.columns, sum(count for _, count in answers.counts)
        boards = [found[name] if area is None else self._as_boards(found[name]) for name in columns]
        items = container.items() if answers.saw_lists and area is None else None
        lists: list[Any] = [[] for _ in range(total)]
        for row, verdict, *own in zip(found["row"], found["verdict"], *boards, strict=True):
            if verdict in ("invalid", "malformed", "refused", "timeout"):
                lists[row] = verdict
            elif all(board.any() if area else board for board in own):
                lists[row] += [self._in_form_of(items[row], board) for board in own] if items else own
        return container.wrap_boards(lists, 1)

    def _as_boards(self, digits: Any) -> Any:
        assert isinstance(self.container, NumberArray)
        return self.container.shaped(digits.view(np.int8))

    def _in_form_of(self, item: Any, line: str) -> Any:
        return in_form_of(item, line, self.options.get("symbols") is not None)
