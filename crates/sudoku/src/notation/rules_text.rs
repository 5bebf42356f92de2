//! The `rules` field of a table, which says whatever a board's cells can't.

use super::iss;
use crate::board::{Constraint, ConstraintKind, HouseKind, Layout, Relation, Rules, Shape, Symbols, Variant};

/// What sets a board apart from the plain one of its size, as words such as `box=3x2 diagonal`. Empty if nothing does.
///
/// The words are `layout=NAME`, `box=RxC`, the names of the variants, `jigsaw=MAP` and, where the cells could be misread,
/// `symbols=LIST`. Other constraints are in the Interactive Sudoku Solver's text, which is not read back from such a
/// field: write those puzzles with `draw_iss`.
pub fn rules_text(rules: &Rules, symbols: &Symbols) -> String {
    let shape = rules.shape();
    let side = rules.shape().side();
    let has = |kind| rules.extra_houses().iter().any(|house| house.kind() == kind);
    let mut words = Vec::new();
    let has_blocks_of = |usual: Shape| usual.to_string() == shape.to_string();
    if !shape.is_ordinary() {
        words.push(format!("layout={}", shape.layout()));
    }
    if !Shape::described(shape.layout(), None, Some(side)).is_ok_and(has_blocks_of)
        || (shape.is_ordinary() && shape.block_rows() == 1 && !rules.is_jigsaw())
    {
        words.push(format!("box={shape}"));
    }
    words.extend(has(HouseKind::Diagonal).then(|| "diagonal".into()));
    words.extend(has(HouseKind::Window).then(|| "windoku".into()));
    words.extend(has(HouseKind::DisjointGroup).then(|| Variant::Disjoint.name().into()));
    let variants = rules.constraints().iter().filter_map(|constraint| variant_of(constraint, shape));
    words.extend(variants.map(|variant| variant.name().into()));
    words.extend(outgrows_words(rules).then(|| iss::constraints_text(rules, without_words(rules))));
    if rules.is_jigsaw() {
        let label = |cell| Symbols::FROM_ONE.symbol(rules.block_of(cell) as u8 + 1);
        words.push(format!("jigsaw={}", (0..shape.area()).map(label).collect::<String>()));
    }
    let listed = &symbols.as_str()[..side.min(symbols.as_str().len())];
    let has_spare_digits = side > shape.rows().max(shape.columns());
    if has_spare_digits || !Symbols::FROM_ONE.as_str().starts_with(listed) {
        words.push(format!("symbols={listed}"));
    }
    words.join(" ")
}

/// Whether some constraint is no variant, and so has no word. Nor has a board without houses.
#[inline]
pub fn outgrows_words(rules: &Rules) -> bool {
    (rules.has_constraints() && without_words(rules).next().is_some()) || !rules.has_houses()
}

fn without_words(rules: &Rules) -> impl Iterator<Item = &Constraint> {
    rules.constraints().iter().filter(|constraint| variant_of(constraint, rules.shape()).is_none())
}

fn variant_of(constraint: &Constraint, shape: Shape) -> Option<Variant> {
    match constraint.kind {
        ConstraintKind::Pairs(Relation::AntiKnight) => Some(Variant::AntiKnight),
        ConstraintKind::Pairs(Relation::AntiKing) => Some(Variant::AntiKing),
        ConstraintKind::Pairs(relation @ Relation::NonConsecutive) => {
            (*constraint == Constraint::on_all_edges(relation, shape)).then_some(Variant::NonConsecutive)
        }
        _ => None,
    }
}

/// What a `rules` field says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatedRules {
    pub layout: Option<Layout>,
    /// The ordinary board that has its blocks.
    pub shape: Option<Shape>,
    pub variants: Vec<Variant>,
    pub map: Option<String>,
    pub symbols: Option<Symbols>,
}

impl StatedRules {
    /// `None` if the text has any word that [`rules_text`] does not write.
    pub fn parse(text: &str) -> Option<Self> {
        let mut stated = Self::default();
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            match word.split_once('=') {
                None => stated
                    .variants
                    .push(*Variant::ALL.iter().find(|known| word.eq_ignore_ascii_case(known.name()))?),
                Some(("layout", name)) => stated.layout = Some(name.parse().ok()?),
                Some(("jigsaw", map)) => stated.map = Some(map.into()),
                Some(("symbols", list)) => stated.symbols = Some(list.parse().ok()?),
                Some(("box", block)) => {
                    let (rows, columns) = block.split_once('x')?;
                    stated.shape = Some(Shape::new(rows.parse().ok()?, columns.parse().ok()?).ok()?);
                }
                _ => return None,
            }
        }
        Some(stated)
    }

    /// These and the other's.
    pub fn and(self, other: Self) -> Self {
        let variants = [self.variants, other.variants].concat();
        Self {
            layout: self.layout.or(other.layout),
            shape: self.shape.or(other.shape),
            variants,
            map: self.map.or(other.map),
            symbols: self.symbols.or(other.symbols),
        }
    }

    /// The board, if it has a layout that the other words fit.
    pub fn board(&self) -> Option<Shape> {
        let digits = self.symbols.as_ref().map(|symbols| symbols.as_str().len());
        Shape::described(self.layout?, self.shape, digits).ok()
    }

    pub fn side(&self) -> Option<usize> {
        let of_map = self.map.as_ref().and_then(|map| Shape::with_side(map.len().isqrt()).ok());
        self.shape.or(of_map).map(Shape::side).or(self.symbols.as_ref().map(|symbols| symbols.as_str().len()))
    }
}
