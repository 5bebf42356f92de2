//! Constraints as setters draw them, with a key. One that can't be drawn beyond doubt has its cells named in the key.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::canvas::{
    BLACK, CELL, Canvas, DARK, Point, SHADE, WHITE, centre, chevron, fill, moved, outline, place, step,
    stroke, tint,
};
use super::lines::{Lines, draw_diagonal};
use super::text::width_of;
use super::words;
use xdoku_sudoku::board::{Constraint, ConstraintKind, HouseKind, Relation, Rules, Shape};
use xdoku_sudoku::notation::setting::{Pair, column_of, row_of, share_an_edge, square};

pub struct Clues {
    /// From the bottom up. The lines of the grid come below `over`.
    pub shading: Canvas,
    pub under: Canvas,
    pub over: Canvas,
    /// How many rings of cells round the board have clues.
    pub rings: i32,
    pub key: Vec<String>,
    pub lines: Lines,
    shape: Shape,
    /// The cells that have a quadruple's circle at their top left.
    covered: Vec<usize>,
    /// What each look, such as a green line, stands for in this puzzle.
    meanings: BTreeMap<String, String>,
    /// The places that have a mark of some sort, and so have no room for another like it.
    taken: HashSet<(&'static str, Point)>,
}

/// Whether it is a region sum line that is not cut just where the thick borders are.
fn has_unseen_cuts(kind: &ConstraintKind, cells: &[usize], rules: &Rules) -> bool {
    let ConstraintKind::RegionSum(lengths) = kind else { return false };
    let has_borders = rules.is_jigsaw() || rules.shape().block_rows() > 1;
    let block_of =
        |cell: &usize| rules.houses_of_kind(HouseKind::Block).position(|block| block.cells().contains(cell));
    !has_borders
        || cells.chunk_by(|a, b| block_of(a) == block_of(b)).map(<[_]>::len).ne(lengths.iter().copied())
}

impl Clues {
    pub fn draw(rules: &Rules) -> Self {
        let (shading, under, over, key, lines, meanings, taken) = Default::default();
        let quadruples = rules
            .constraints()
            .iter()
            .filter(|constraint| matches!(constraint.kind, ConstraintKind::Quadruple(_)));
        let covered = quadruples.filter_map(|quadruple| quadruple.cells.get(3).copied()).collect();
        let mut clues = Self {
            covered,
            shading,
            under,
            over,
            rings: 0,
            key,
            shape: rules.shape(),
            lines,
            meanings,
            taken,
        };
        let mut undrawn: Vec<(String, String)> = Vec::new();
        for constraint @ Constraint { kind, cells } in rules.constraints() {
            if let &ConstraintKind::Pairs(relation) = kind {
                let rule = words::of_whole_board(relation, cells, rules);
                let mut pairs = if rule.is_none() { cells.as_chunks().0.to_vec() } else { Vec::new() };
                clues.key.extend(rule);
                clues.draw_pairs(relation, &mut pairs);
                undrawn.extend(pairs.iter().map(|pair| words::of_cells(kind, pair, clues.shape)));
            } else if kind.is_global() && *kind != ConstraintKind::Diagonal {
                clues.key.push(words::meaning(kind, false, clues.shape) + ".");
            } else if let Some(rule) = words::of_alike_houses(constraint, rules) {
                clues.key.push(rule);
            } else if has_unseen_cuts(kind, cells, rules) || clues.draw_one(kind, cells).is_none() {
                undrawn.push(words::of_cells(kind, cells, clues.shape));
            }
        }
        for alike in undrawn.chunk_by(|(_, one), (_, other)| one == other) {
            let cells: Vec<&str> = alike.iter().map(|(cells, _)| &cells[..]).collect();
            clues.key.push(cells.join("; ") + &alike[0].1);
        }
        clues
    }

    /// Puts a look in the key. `None` if it already stands for another rule.
    fn explain(&mut self, look: &str, kind: &ConstraintKind) -> Option<()> {
        let meaning = words::meaning(kind, true, self.shape);
        if !self.meanings.contains_key(look) {
            self.key.push(format!("{look}: {meaning}."));
        }
        (*self.meanings.entry(look.into()).or_insert_with(|| meaning.clone()) == meaning).then_some(())
    }

    /// Takes places for a mark. `None` if one has such a mark already, or is listed twice.
    fn take(&mut self, mark: &'static str, places: impl IntoIterator<Item = Point>) -> Option<()> {
        let mut wanted = HashSet::new();
        let is_free =
            places.into_iter().all(|at| !self.taken.contains(&(mark, at)) && wanted.insert((mark, at)));
        is_free.then(|| self.taken.extend(wanted))
    }

    /// Takes cells that are in one piece.
    fn take_area(&mut self, mark: &'static str, cells: &[usize]) -> Option<()> {
        let side = self.shape.columns();
        self.shape.is_connected(cells).then_some(())?;
        self.take(mark, cells.iter().map(|&cell| place(cell, side)))
    }

    /// `None` if the constraint needs its cells named.
    fn draw_one(&mut self, kind: &ConstraintKind, cells: &[usize]) -> Option<()> {
        let (shape, side) = (self.shape, self.shape.columns());
        let middles = || cells.iter().map(|&cell| centre(cell, side));
        let first = centre(cells[0], side);
        match kind {
            ConstraintKind::Cage(total) => self.draw_cage(kind, cells, *total)?,
            ConstraintKind::Sum { total, factors } if factors.iter().all(|&factor| factor == 1) => {
                self.draw_cage(kind, cells, Some(*total))?
            }
            ConstraintKind::ExtraRegion => {
                self.take_area("shade", cells)?;
                self.shading.loops(&outline(cells, side, 7), SHADE);
                self.explain("Shaded region", kind)?;
            }
            ConstraintKind::Diagonal => {
                draw_diagonal(&mut self.under, cells, side);
                self.explain("Marked diagonal", kind)?;
            }
            ConstraintKind::Odd => {
                middles().for_each(|middle| self.under.circle(middle, 38, fill("#c4c4c4")));
                self.explain("Grey disc", kind)?;
            }
            ConstraintKind::Even => {
                middles().for_each(|middle| self.under.frame([middle; 2], 35, 0, fill("#c4c4c4")));
                self.explain("Grey square", kind)?;
            }
            ConstraintKind::Minimum | ConstraintKind::Maximum => {
                cells[1..].iter().all(|&other| share_an_edge(shape, [cells[0], other])).then_some(())?;
                self.shading.frame([first; 2], CELL / 2, 0, SHADE);
                let [from, tip] = if *kind == ConstraintKind::Maximum { [0, 44] } else { [CELL, 34] };
                for way in cells[1..].iter().map(|&other| step(cells[0], other, side)) {
                    self.over.line(
                        &chevron(moved(first, way, from), moved(first, way, tip), 10),
                        stroke(BLACK, 3),
                    );
                }
                self.explain(
                    if from == 0 { "Arrowheads out of a grey cell" } else { "Arrowheads into a grey cell" },
                    kind,
                )?;
            }
            ConstraintKind::Quadruple(digits) => self.draw_quadruple(kind, cells, digits)?,
            &ConstraintKind::Indexer(digit) => self.draw_indexer(cells[0], &cells[1..], digit)?,
            &ConstraintKind::LittleKiller(total) => self.draw_little_killer(kind, cells, total)?,
            &ConstraintKind::Sandwich(number) | &ConstraintKind::XSum(number) => {
                self.draw_outside(kind, cells, number)?
            }
            &ConstraintKind::Skyscraper(number)
            | &ConstraintKind::HiddenSkyscraper(number)
            | &ConstraintKind::NumberedRoom(number)
            | &ConstraintKind::FullRank { rank: number, .. } => {
                self.draw_outside(kind, cells, number.into())?
            }
            ConstraintKind::CountingCircles => {
                // A second set could not be told from the first.
                self.take("circles", [[0, 0]])?;
                self.take("circle", middles())?;
                middles().for_each(|middle| self.under.circle(middle, 44, stroke("#2b7bd1", 4)));
                self.explain("Blue circle", kind)?;
            }
            _ => {
                let (look, is_clear) = self.lines.draw(&mut self.under, kind, cells, side)?;
                self.explain(&look, kind).filter(|_| is_clear)?;
            }
        }
        Some(())
    }

    fn draw_indexer(&mut self, cell: usize, house: &[usize], digit: u8) -> Option<()> {
        let [column, row] = place(cell, self.shape.columns()).map(|line| line as u8 + 1);
        let (rule, colour, reach) = match () {
            _ if digit == column && house == row_of(self.shape, cell) => {
                (words::ROW_INDEXER, "#e33", CELL / 2)
            }
            _ if digit == row && house == column_of(self.shape, cell) => (words::COLUMN_INDEXER, "#18e", 38),
            _ => return None,
        };
        self.shading.frame([centre(cell, self.shape.columns()); 2], reach, 0, tint(colour));
        self.key.extend(Some(rule.into()).filter(|rule| !self.key.contains(rule)));
        Some(())
    }

    fn draw_cage(&mut self, kind: &ConstraintKind, cells: &[usize], total: Option<i32>) -> Option<()> {
        let side = self.shape.columns();
        self.take_area("cage", cells)?;
        self.explain("Cage", kind)?;
        self.over.loops(&outline(cells, side, 10), stroke(BLACK, 2).dashed());
        if let Some(total) = total.map(|total| total.to_string()) {
            let (first, width) = (*cells.iter().min()?, width_of(&total, 27));
            let corner =
                moved(centre(first, side), [if self.covered.contains(&first) { -18 } else { -44 }, -44], 1);
            self.over.frame([corner, moved(corner, [width + 3, 24], 1)], 0, 0, fill(WHITE));
            self.over.label(moved(corner, [width / 2 + 1, 12], 1), 27, "", &total);
        }
        Some(())
    }

    fn draw_quadruple(&mut self, kind: &ConstraintKind, cells: &[usize], digits: &[u8]) -> Option<()> {
        let corner = moved(centre(cells[0], self.shape.columns()), [1, 1], CELL / 2);
        (square(self.shape, cells[0])? == cells && (1..=4).contains(&digits.len())).then_some(())?;
        self.take("corner", [corner])?;
        self.over.circle(corner, 30, stroke(BLACK, 2).filled(WHITE));
        let (size, rows) =
            (if digits.iter().all(|&digit| digit < 10) { 24 } else { 17 }, digits.len().div_ceil(2));
        for (row, digits) in digits.chunks(2).enumerate() {
            let digits: Vec<String> = digits.iter().map(u8::to_string).collect();
            let middle = moved(corner, [0, 11], 2 * row as i32 + 1 - rows as i32);
            self.over.label(middle, size, "", &digits.join(" "));
        }
        self.explain("Circle on a corner", kind)
    }

    fn draw_little_killer(&mut self, kind: &ConstraintKind, cells: &[usize], total: i32) -> Option<()> {
        let side = self.shape.columns();
        let [column, row] = place(cells[0], side);
        // A diagonal of one cell cuts across a corner of the board.
        let corner_way = [if column == 0 { 1 } else { -1 }, if row == 0 { -1 } else { 1 }];
        let way = cells.get(1).map_or(corner_way, |&next| step(cells[0], next, side));
        self.take("outside", [moved([column, row], way, -1)])?;
        let middle = moved(centre(cells[0], side), way, -CELL);
        let (tail, tip) = (moved(middle, way, 18), moved(middle, way, 42));
        self.over.label(moved(middle, way, -6), 44, "", &total.to_string());
        self.over.line(&[tail, tip], stroke(BLACK, 3).rounded());
        self.over.line(&chevron(tail, tip, 11), stroke(BLACK, 3).rounded());
        self.rings = self.rings.max(1);
        self.explain("Number with an arrow", kind)
    }

    /// The first sort of clue is a bare number, and any others get frames.
    fn draw_outside(&mut self, kind: &ConstraintKind, cells: &[usize], number: i32) -> Option<()> {
        let side = self.shape.columns();
        let looks = [("Number outside", None), ("Circled number", Some(38)), ("Boxed number", Some(0))];
        let (_, rounding) = looks.into_iter().find(|(look, _)| self.explain(look, kind).is_some())?;
        let way = step(cells[0], cells[1], side);
        let ring = (1..=3)
            .find(|&ring| self.take("outside", [moved(place(cells[0], side), way, -ring)]).is_some())?;
        let middle = moved(centre(cells[0], side), way, -ring * CELL);
        rounding
            .into_iter()
            .for_each(|rounding| self.over.frame([middle; 2], 38, rounding, stroke(BLACK, 2)));
        self.over.label(middle, if rounding.is_some() { 44 } else { 52 }, "", &number.to_string());
        self.rings = self.rings.max(ring);
        Some(())
    }

    /// Leaves in `pairs` those that it could not draw.
    fn draw_pairs(&mut self, relation: Relation, pairs: &mut Vec<Pair>) {
        if relation == Relation::Clone {
            self.draw_clones(&std::mem::take(pairs));
        }
        pairs.retain(|&pair| self.draw_on_edge(relation, pair).is_none());
    }

    fn draw_on_edge(&mut self, relation: Relation, pair @ [one, other]: Pair) -> Option<()> {
        let side = self.shape.columns();
        let look = match relation {
            Relation::Difference(1) => "White dot".into(),
            Relation::Ratio(2) => "Black dot".into(),
            Relation::Difference(number) => format!("White dot with {number}"),
            Relation::Ratio(number) => format!("Black dot with {number}"),
            Relation::Total(10) => "X".into(),
            Relation::Total(5) => "V".into(),
            Relation::Greater => "Arrowhead between cells".into(),
            _ => return None,
        };
        share_an_edge(self.shape, pair).then_some(())?;
        let way = step(one, other, side);
        let edge = moved(centre(one, side), way, CELL / 2);
        let mut spots =
            [0, 30, -30].into_iter().map(|aside| moved(edge, [way[1].abs(), way[0].abs()], aside));
        let spot = spots.find(|&spot| self.take("edge", [spot]).is_some())?;
        match relation {
            Relation::Difference(1) => self.over.circle(spot, 12, stroke(BLACK, 3).filled(WHITE)),
            Relation::Ratio(2) => self.over.circle(spot, 13, fill(BLACK)),
            Relation::Difference(number) => {
                self.over.circle(spot, 16, stroke(BLACK, 2).filled(WHITE));
                self.over.label(spot, 24, "", &number.to_string());
            }
            Relation::Ratio(number) => {
                self.over.circle(spot, 17, fill(BLACK));
                self.over.label(spot, 24, r##" fill="#fff""##, &number.to_string());
            }
            Relation::Greater => {
                self.over.circle(spot, 15, fill(WHITE));
                self.over.line(
                    &chevron(moved(spot, way, -50), moved(spot, way, 7), 14),
                    stroke(BLACK, 4).rounded(),
                );
            }
            _ => {
                self.over.circle(spot, 17, fill(WHITE));
                self.over.label(spot, 34, r#" font-weight="bold""#, &look);
            }
        }
        self.explain(&look, &ConstraintKind::Pairs(relation))
    }

    /// Cells that are equal get one letter.
    fn draw_clones(&mut self, pairs: &[Pair]) {
        let side = self.shape.columns();
        let mut groups: Vec<BTreeSet<usize>> = Vec::new();
        for pair in pairs {
            let joined = groups.extract_if(.., |group| pair.iter().any(|cell| group.contains(cell)));
            let joined = joined.flatten().chain(*pair).collect();
            groups.push(joined);
        }
        groups.sort();
        for (number, group) in groups.iter().enumerate() {
            let letter = char::from(b'a' + (number % 26) as u8).to_string().repeat(number / 26 + 1);
            for middle in group.iter().map(|&cell| centre(cell, side)) {
                self.shading.frame([middle; 2], CELL / 2, 0, tint("#fb0"));
                self.over.label(moved(middle, [30, 30], 1), 26, &format!(r#" fill="{DARK}""#), &letter);
            }
        }
        self.explain("Small letters", &ConstraintKind::Pairs(Relation::Clone));
    }
}
