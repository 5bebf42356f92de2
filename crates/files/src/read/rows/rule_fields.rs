//! What a record's other fields say about its rules.
//!
//! A rule that is data is honoured, or it makes the record malformed. One that may be in words or pictures gives the
//! record a doubt. Names are matched whole or by their last word, so that `consecutive_wins` says nothing.

use xdoku_sudoku::board::{House, Rules, Variant};
use xdoku_sudoku::notation::cells::Held;
use xdoku_sudoku::notation::rules_text::StatedRules;
use xdoku_sudoku::notation::text::line::eliminations_in;
use xdoku_sudoku::notation::{Form, fpuzzles, iss};

use super::row::{Field, Value, is_chat, is_fpuzzles};
use crate::read::error::Fault;
use crate::read::literal;
use crate::read::names::{
    has_word, names_any_answer, names_attempt, names_puzzle, names_regions, own_name, words,
};
use crate::read::phrases::{Reach, doubt_in, may_name_variant, variant_named};

/// Whole names of rules, in the singular and with their words joined.
const RULES: &str = "cage killer killercage thermo thermometer slowthermometer arrow doublearrow kropki antiknight \
    antiking knight knightmove knightsmove kingmove nonconsecutive consecutive sandwich renban whisper germanwhisper \
    palindrome zipper nabner lockout disjoint disjointgroup inequalitie inequality greaterthan skyscraper evenodd \
    oddeven evencell oddcell diagonal windoku hyper hypersudoku xsudoku sudokux xv xsum littlekiller quadruple \
    extraregion extrahouse extragroup";
/// Last words that make a name that of a rule, as in `zipper_lines`, if the field lists something.
const LIST_ENDINGS: [&str; 11] = [
    "line",
    "cage",
    "dot",
    "sum",
    "arrow",
    "thermo",
    "thermometer",
    "pair",
    "inequalitie",
    "quadruple",
    "circle",
];
/// What a `variant` may call the ordinary game.
const PLAIN: [&str; 16] = [
    "classic",
    "classical",
    "standard",
    "normal",
    "regular",
    "plain",
    "vanilla",
    "basic",
    "traditional",
    "original",
    "default",
    "none",
    "sudoku",
    "mini",
    "hexadoku",
    "shidoku",
];

/// How a field of some name can bear on its puzzle's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearing {
    /// Only by the fields inside it.
    None,
    /// It has our words for rules, or describes some.
    Rules,
    /// It has our words, or the name of a variant.
    Variant,
    /// It is a rule, unless it is empty or off.
    Rule,
    /// It is a rule if it is a list with numbers in it.
    List,
    /// It may list houses by their cells.
    Houses,
    /// It may give the size of the blocks, or their height or their width.
    BlockSize,
    Eliminations,
    Drawing,
    /// It may name a variant.
    Words(Reach),
    /// It may hold the same puzzle with more to it.
    Puzzle,
}

impl Bearing {
    pub fn of(name: &str) -> Self {
        let name = own_name(name);
        let mut words: Vec<String> = words(name).map(str::to_ascii_lowercase).collect();
        // The words have lost their final S.
        if words.len() > 1
            && ["i", "ha", "use", "sudoku", "puzzle"].contains(&words[0].as_str())
            && words[1] != "x"
        {
            words.remove(0);
        }
        let joined = words.concat();
        match (joined.as_str(), words.last().map_or("", String::as_str)) {
            _ if has_word(name, &["symmetry", "symmetric", "num", "n", "count"]) => Self::None,
            ("variant" | "variation" | "variantname" | "varianttype", _) => Self::Variant,
            (_, "rule" | "ruleset" | "constraint") | ("ruletext", _) => Self::Rules,
            (joined, _) if RULES.split(' ').any(|rule| rule == joined) => Self::Rule,
            ("box", _) => Self::BlockSize,
            (_, "size" | "shape" | "height" | "width" | "row" | "col" | "column")
                if words.len() == 2 && matches!(words[0].as_str(), "box" | "block" | "subgrid") =>
            {
                Self::BlockSize
            }
            ("parity" | "clone" | "forbidden" | "excluded" | "exclusion", _) => Self::List,
            (_, "elimination") => Self::Eliminations,
            ("visualelement" | "overlay" | "underlay" | "drawing", _) => Self::Drawing,
            (_, last) if LIST_ENDINGS.contains(&last) && name.ends_with(['s', 'S']) => Self::List,
            (_, "region" | "boxe" | "block" | "group" | "area" | "house" | "shape" | "layout") => {
                Self::Houses
            }
            ("type" | "kind" | "mode" | "category" | "description" | "task", _) => Self::Words(Reach::Prose),
            (_, "instruction" | "system" | "prompt" | "message" | "conversation") => {
                Self::Words(Reach::Prose)
            }
            ("id" | "title" | "name" | "comment" | "note" | "remark" | "tag", _) => Self::Words(Reach::Title),
            ("game" | "dataset" | "subset" | "style" | "family" | "collection", _) => {
                Self::Words(Reach::Title)
            }
            _ if names_regions(name) => Self::Houses,
            _ if names_puzzle(name) || has_word(name, &["link", "url"]) => Self::Puzzle,
            _ => Self::None,
        }
    }

    /// Whether a rule would be lost if this field were read from its neighbour's place.
    pub fn is_rule(self) -> bool {
        !matches!(self, Self::None | Self::Words(_) | Self::Puzzle)
    }
}

/// A field, or a value inside one, that has something to say.
#[derive(Debug)]
pub struct Note {
    /// The place of the field that it is in.
    pub place: usize,
    pub name: String,
    pub bearing: Bearing,
    pub text: String,
}

/// Whether a field can be passed over at a glance, as nearly all can.
#[inline]
pub fn is_harmless(value: &Value, bearing: Bearing) -> bool {
    match (value, bearing) {
        (Value::Text(text) | Value::Literal(text), _) if text.starts_with(b"{") => false,
        (_, Bearing::None) | (Value::Numbers { .. }, Bearing::Puzzle | Bearing::Words(_)) => true,
        (Value::Text(text) | Value::Literal(text), Bearing::Words(Reach::Title)) => !may_name_variant(text),
        _ => value.is_missing(),
    }
}

/// Adds what a field has to say, and what the fields inside it do.
pub fn gather(field: &Field, bearing: Bearing, place: usize, notes: &mut Vec<Note>) {
    if is_harmless(&field.value, bearing) {
        return;
    }
    let bytes = field.value.bytes();
    let name = field.name();
    let mut note = |bearing, text| notes.push(Note { place, name: name.to_string(), bearing, text });
    if is_fpuzzles(&bytes) {
        note(Bearing::Puzzle, field.value.text().into());
    } else if is_chat(&bytes) {
        // A model may speak of anything while it works.
        let chat = Value::Literal(bytes);
        let messages = chat.members().into_iter().filter(|message| !names_attempt(&message.name()));
        note(
            Bearing::Words(Reach::Prose),
            messages.map(|message| message.value.text().into_owned()).collect(),
        );
    } else if literal::is_object(&bytes)
        && matches!(bearing, Bearing::None | Bearing::Puzzle | Bearing::Rules)
    {
        // A table holds an object as its text.
        let object = Value::Literal(bytes);
        for inner in object.members().iter().filter(|_| !names_any_answer(&name)) {
            let own = Bearing::of(&inner.name());
            gather(
                inner,
                if own == Bearing::None && bearing == Bearing::Rules { bearing } else { own },
                place,
                notes,
            );
        }
    } else if bearing != Bearing::None && !is_unset(&field.value.text()) {
        note(bearing, field.value.text().into());
    }
}

fn is_unset(text: &str) -> bool {
    let text = text.trim();
    let nothing = ["false", "f", "no", "n", "none", "null", "nan", "na", "n/a", "-"];
    text.chars().all(|c| "[]{}(), ".contains(c))
        || text.parse() == Ok(0.0)
        || nothing.iter().any(|word| text.eq_ignore_ascii_case(word))
}

impl Note {
    /// The rules that it states, if it has our words for them and no others.
    pub fn stated(&self) -> Option<StatedRules> {
        match self.bearing {
            Bearing::Rules | Bearing::Variant if self.text.starts_with('[') => {
                StatedRules::parse(&self.text.replace(['[', ']', '"', '\''], ""))
            }
            Bearing::Rules | Bearing::Variant => StatedRules::parse(&self.text),
            _ => None,
        }
    }

    /// Acts on it. Returns the doubt that it casts, or the fault of a rule that can't be honoured.
    pub fn apply(&self, held: &mut Held, rules: &Rules) -> Result<Option<String>, Fault> {
        let Self { name, text, .. } = self;
        let place = format!("the field {name}");
        let hidden = Ok(Some(format!("a rule may be hidden in {place}")));
        let unhonoured = Err(format!("{place} holds rules that can't be honoured").into());
        // Beside a puzzle that has its rules in it, such fields most likely repeat those.
        let unknown =
            if held.board.variant.is_some() && !rules.is_plain() { hidden.clone() } else { unhonoured };
        let is_number = text.trim().parse::<f64>().is_ok() && text.len() < 16;
        let is_list =
            text.contains(char::is_numeric) && (text.contains(['[', '{', '(']) || has_cell_name(text));
        match self.bearing {
            Bearing::Rules | Bearing::Variant if is_number || self.stated().is_some() => Ok(None),
            Bearing::Rules if is_list && !text.contains(". ") || text.split(' ').any(iss::is_meant) => {
                unknown
            }
            Bearing::Rules if fpuzzles::says_more_than_sudoku(text) => hidden,
            Bearing::Variant if is_plain_or_in_force(text, rules) => Ok(None),
            Bearing::Variant => {
                unknown.or(Err(format!("{place} names a variant that is not known: {text}").into()))
            }
            Bearing::Rule if is_in_force(name, rules) && !is_list => Ok(None),
            // It counts something, which may be clues that the record lacks.
            Bearing::Rule if is_number && text.parse() != Ok(1.0) => hidden,
            Bearing::Rule => unknown,
            Bearing::List if is_list => unknown,
            Bearing::Houses if is_list && has_word(text, &["sum", "total"]) => unknown,
            Bearing::Houses if lists_other_houses(text, rules) => unknown,
            Bearing::Eliminations if !is_number || text.len() == 3 => {
                match eliminations_in(text, &held.board) {
                    Some(eliminations) => {
                        held.board.eliminations.extend(eliminations);
                        Ok(None)
                    }
                    None if is_number => Ok(None),
                    None => Err(format!("{place} holds eliminations that can't be read").into()),
                }
            }
            Bearing::BlockSize if gives_other_blocks(name, text, rules) => hidden,
            Bearing::Drawing => hidden,
            Bearing::Words(reach) => Ok(doubt_in(text, reach, rules, &place)),
            Bearing::Puzzle => self.other_puzzle(held, rules),
            _ => Ok(None),
        }
    }

    /// A puzzle in a format of variants, beside the one that is read, may show more rules or a drawing.
    fn other_puzzle(&self, held: &mut Held, rules: &Rules) -> Result<Option<String>, Fault> {
        let place = format!("the field {}", self.name);
        let Some(form) = Form::holding_puzzle(&self.text) else {
            return Ok(doubt_in(&self.text, Reach::Prose, rules, &place).filter(|_| self.text.contains(' ')));
        };
        match form.read(&self.text) {
            Ok(other)
                if held.board.variant.is_some()
                    || other.grid.rules().is_plain()
                    || other.grid.rules() == rules =>
            {
                let doubt = other.warning.clone();
                // Its stored solution is the evidence that the doubt needs.
                if other.grid.cells() == held.board.cells && doubt.is_some() {
                    held.solution = other.solution;
                }
                Ok(doubt)
            }
            Err(_) if held.board.variant.is_some() => Ok(Some(format!("a rule may be hidden in {place}"))),
            _ => Err(format!("{place} holds a puzzle with other rules").into()),
        }
    }
}

/// Whether a field such as `box` or `box_height` gives blocks that fit the board, and are not those in force.
fn gives_other_blocks(name: &str, text: &str, rules: &Rules) -> bool {
    let shape = rules.shape();
    let numbers: Vec<usize> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    match numbers[..] {
        [rows, columns] if rows.checked_mul(columns) == Some(shape.side()) => rows != shape.block_rows(),
        [rows] if has_word(name, &["height", "row"]) => {
            rows != shape.block_rows() && rows == shape.block_columns()
        }
        [columns] if has_word(name, &["width", "col", "column"]) => {
            columns != shape.block_columns() && columns == shape.block_rows()
        }
        _ => false,
    }
}

/// Whether a text has such a word as `r1c2`.
fn has_cell_name(text: &str) -> bool {
    text.to_ascii_lowercase()
        .as_bytes()
        .windows(4)
        .any(|word| matches!(word, [b'r', b'0'..=b'9', b'c', b'0'..=b'9']))
}

/// Whether a name is that of a variant, and of none that is not in force.
fn is_in_force(name: &str, rules: &Rules) -> bool {
    let names = |in_force| variant_named(name, Reach::Phrase, in_force).is_some();
    names(None) && !names(Some(rules))
}

fn is_plain_or_in_force(variant: &str, rules: &Rules) -> bool {
    let is_size = |word: &str| word.chars().all(|c| c.is_ascii_digit() || c == 'x') && word != "x";
    let is_plain = |word: &str| {
        is_size(word)
            || PLAIN.contains(&word)
            || word.parse() == Ok(rules.shape().layout())
            || word.parse::<Variant>().is_ok_and(|_| is_in_force(word, rules))
    };
    variant.to_lowercase().split(|c: char| !c.is_alphanumeric()).all(is_plain) || is_in_force(variant, rules)
}

/// Whether a text lists houses by their cells' indices or places, from 0 or 1, and any is not in force.
fn lists_other_houses(text: &str, rules: &Rules) -> bool {
    let side = rules.shape().side();
    let numbers: Vec<usize> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect();
    let are_in_force = |(width, first): (usize, usize)| {
        let cell = |place: &[usize]| {
            place
                .iter()
                .try_fold(0_usize, |cell, part| cell.checked_mul(side)?.checked_add(part.checked_sub(first)?))
        };
        numbers.chunks(width * side).all(|listed| {
            let cells: Vec<usize> = listed.chunks(width).filter_map(cell).collect();
            rules.houses().iter().any(|house: &House| house.cells().iter().all(|cell| cells.contains(cell)))
        })
    };
    let is_list = text.contains('[') && !numbers.is_empty() && numbers.len().is_multiple_of(side);
    is_list && ![(1, 0), (1, 1), (2, 0), (2, 1)].into_iter().any(are_in_force)
}
