//! How a puzzle's rules are written beside its cells.
//!
//! ```text
//! 1..4....2......3                             a plain board
//! 1..4............ AAABABBBCCDDCCDD diagonal   a jigsaw's map, and then words for the other rules
//! 1.....4. layout=2x4                          a board that is not one square
//! .Shape~4x4.Cage~3~R1C1~R1C2                  ISS text, where words would not do
//! ```

use xdoku_sudoku::board::{Grid, HouseKind, Layout, Rules, Shape, Symbols};
use xdoku_sudoku::notation::draw::{draw_line, draw_regions};
use xdoku_sudoku::notation::iss;
use xdoku_sudoku::notation::rules_text::{outgrows_words, rules_text};

use crate::record::Subject;

/// The texts for one set of rules and symbols. Records mostly share those, so the texts are made once.
#[derive(Debug)]
pub(super) struct Spelling {
    rules: Rules,
    symbols: Symbols,
    usual_layout: Option<Layout>,
    /// A jigsaw's map, or nothing. That of a board which is not ordinary stays among the words.
    pub map: Vec<u8>,
    /// The value of a table's `rules` column.
    pub in_table: String,
    /// The words on a line. They leave out the map, and symbols that a reader can tell by itself.
    pub on_line: String,
}

impl Spelling {
    /// A board whose size is not the usual one of its output has to state its shape.
    fn new(rules: &Rules, symbols: &Symbols, usual_layout: Option<Layout>) -> Self {
        let shape = rules.shape();
        let mut in_table = rules_text(rules, symbols);
        if shape.is_ordinary()
            && usual_layout.is_some_and(|layout| layout != shape.layout())
            && !in_table.starts_with("box=")
        {
            in_table = format!("box={shape} {in_table}").trim_end().into();
        }
        let is_needless = |word: &str| {
            shape.is_ordinary()
                && (word.starts_with("jigsaw=")
                    || (word.starts_with("symbols=") && are_usual(symbols, shape)))
        };
        let on_line = in_table.split(' ').filter(|word| !is_needless(word)).collect::<Vec<_>>().join(" ");
        let mut map = Vec::new();
        if rules.is_jigsaw() && shape.is_ordinary() {
            draw_regions(&mut map, rules);
        }
        Self { rules: rules.clone(), symbols: symbols.clone(), usual_layout, map, in_table, on_line }
    }

    /// The one in `cache`, which is replaced unless it fits.
    #[inline]
    pub fn cached<'c>(
        cache: &'c mut Option<Self>,
        rules: &Rules,
        symbols: &Symbols,
        usual_layout: Option<Layout>,
    ) -> &'c Self {
        cache.take_if(|old| {
            old.rules != *rules || old.symbols != *symbols || old.usual_layout != usual_layout
        });
        cache.get_or_insert_with(|| Self::new(rules, symbols, usual_layout))
    }

    /// Appends the map and the words, each after a space.
    #[inline]
    pub fn follow_cells(&self, out: &mut Vec<u8>) {
        for part in [&self.map[..], self.on_line.as_bytes()] {
            if !part.is_empty() {
                out.push(b' ');
                out.extend_from_slice(part);
            }
        }
    }

    /// Appends the same below a drawn board: the map as rows after an empty line, and the words on a line.
    pub fn follow_rows(&self, out: &mut Vec<u8>) {
        out.extend((!self.map.is_empty()).then_some(b'\n'));
        let words = Some(self.on_line.as_bytes()).filter(|words| !words.is_empty());
        for line in self.map.chunks(self.rules.shape().side()).chain(words) {
            out.extend_from_slice(line);
            out.push(b'\n');
        }
    }

    /// Appends the puzzle with all its rules, and no line end.
    pub fn write_line(&self, out: &mut Vec<u8>, subject: &Subject, puzzle: &Grid) {
        if is_iss_on_line(subject, puzzle.rules()) {
            out.extend_from_slice(iss::text_of(puzzle).as_bytes());
        } else {
            draw_line(out, puzzle, &self.symbols);
            self.follow_cells(out);
        }
    }
}

/// A record's puzzle as one line with all its rules, even if it is refused. `None` if it is malformed.
pub fn puzzle_line(subject: &Subject) -> Option<String> {
    let puzzle = subject.as_read()?;
    let mut line = Vec::new();
    Spelling::new(puzzle.rules(), subject.symbols(), None).write_line(&mut line, subject, &puzzle);
    String::from_utf8(line).ok()
}

/// Whether a table has the puzzle as ISS text, and not as cells beside the words for its rules.
#[inline]
pub(super) fn is_iss_in_table(subject: &Subject, rules: &Rules) -> bool {
    !rules.is_classic()
        && rules.shape().side() <= iss::MAX_SIDE
        && (subject.record().brought_rules() || outgrows_words(rules))
}

/// A line is ISS text for some more rules, since other programs read that.
fn is_iss_on_line(subject: &Subject, rules: &Rules) -> bool {
    let extra_houses = rules.extra_houses();
    let is_disjoint = extra_houses.iter().any(|house| house.kind() == HouseKind::DisjointGroup);
    is_iss_in_table(subject, rules)
        || ((rules.has_constraints() || is_disjoint) && rules.shape().side() <= iss::MAX_SIDE)
}

/// Whether the puzzle's rules are its own, and not just those that the caller `gave` for the whole input.
pub(super) fn came_with_rules(subject: &Subject, puzzle: &Grid, gave: Option<&Rules>) -> bool {
    let record = subject.record();
    let common = gave.unwrap_or(record.batch().puzzles().rules());
    record.brought_rules() || record.brought_map() || puzzle.rules() != common
}

/// The part of some rules that digits alone can't show.
pub(super) fn beyond_digits(rules: &Rules) -> Option<&'static str> {
    let shape = rules.shape();
    if rules.has_constraints() {
        Some("constraints")
    } else if !rules.extra_houses().is_empty() {
        Some("the variant")
    } else if rules.is_jigsaw() {
        Some("the jigsaw's map")
    } else if !rules.has_houses() {
        Some("a board without houses")
    } else if shape.lowest() == 0 {
        Some("digits from 0")
    } else if shape.digits() > shape.rows().max(shape.columns()) {
        Some("the number of digits")
    } else if !rules.is_classic() && Shape::with_layout(shape.layout()) != Ok(shape) {
        Some("the shape of the blocks")
    } else {
        None
    }
}

/// Whether a reader can tell these symbols from the cells. Up to 9×9, it takes only digits for granted.
fn are_usual(symbols: &Symbols, shape: Shape) -> bool {
    let listed = symbols.as_str().get(..shape.side()).unwrap_or(symbols.as_str());
    let is_start_of = |usual: Symbols| usual.as_str()[..listed.len()].eq_ignore_ascii_case(listed);
    is_start_of(Symbols::FROM_ONE)
        || (shape.side() > Shape::CLASSIC.side()
            && (is_start_of(Symbols::FROM_ZERO) || is_start_of(Symbols::LETTERS)))
}
