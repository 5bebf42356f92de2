//! The `rules` field of a table, which says whatever a board's cells can't.

use crate::sudoku::{HouseKind, Rules, Shape, Symbols};

/// What sets a board apart from the plain one of its size, as words such as `box=3x2 diagonal`. Empty if nothing does.
///
/// The words are `box=RxC`, `diagonal`, `windoku`, `jigsaw=MAP` and, where the cells could be misread, `symbols=LIST`.
pub fn rules_text(rules: &Rules, symbols: &Symbols) -> String {
    let (shape, side) = (rules.shape(), rules.shape().side());
    let has = |kind| rules.houses()[3 * side..].iter().any(|house| house.kind() == kind);
    let mut words = Vec::new();
    if Shape::with_side(side) != Ok(shape) || (shape.block_rows() == 1 && !rules.is_jigsaw()) {
        words.push(format!("box={shape}"));
    }
    words.extend(has(HouseKind::Diagonal).then(|| "diagonal".into()));
    words.extend(has(HouseKind::Window).then(|| "windoku".into()));
    if rules.is_jigsaw() {
        let label = |cell| Symbols::FROM_ONE.symbol(rules.block_of(cell) as u8 + 1);
        words.push(format!("jigsaw={}", (0..shape.area()).map(label).collect::<String>()));
    }
    let listed = &symbols.as_str()[..side.min(symbols.as_str().len())];
    if !Symbols::FROM_ONE.as_str().starts_with(listed) {
        words.push(format!("symbols={listed}"));
    }
    words.join(" ")
}
