//! Random rules, as the Interactive Sudoku Solver's text.

use crate::common::*;

/// The items that a group may hold, and the others.
pub const LOCAL: &str = "Given Cage Sum AllDifferent WhiteDot BlackDot X V GreaterThan Thermo Arrow PillArrow DoubleArrow \
    Whisper Renban Palindrome Between Lockout RegionSumLine Zipper Entropic Modular ContainAtLeast SameValues Indexing \
    Pair PairX Lunchbox SumLine EqualSum ValueIndexing RellikCage EqualityCage ContainExact LookAndSay CountDistinct \
    CountingCircles Regex NFA LittleKiller Sandwich XSum Skyscraper HiddenSkyscraper NumberedRoom FullRank Or And Replicate";
pub const GLOBAL: &str = "Diagonal AntiKnight AntiKing AntiConsecutive StrictXV StrictKropki AntiTaxicab GlobalEntropy \
    GlobalMod DutchFlatmates FullRankTies Windoku DisjointSets RegionSameValues";

type Place = (usize, usize);

pub struct Setter {
    pub random: Random,
    pub shape: Shape,
}

fn name((row, column): Place) -> String {
    format!("~R{}C{}", row + 1, column + 1)
}

/// URL-safe Base64 of some fields, each a number and its width in bits.
pub fn base64(fields: impl IntoIterator<Item = (usize, usize)>) -> String {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let mut bits: String = fields.into_iter().map(|(number, width)| format!("{number:0width$b}")).collect();
    for multiple in [8, 6] {
        bits += &"0".repeat(bits.len().next_multiple_of(multiple) - bits.len());
    }
    let symbol =
        |start: usize| char::from(ALPHABET[usize::from_str_radix(&bits[start..start + 6], 2).unwrap()]);
    (0..bits.len()).step_by(6).map(symbol).collect()
}

pub fn regex(pattern: &str) -> String {
    base64(pattern.bytes().map(|byte| (byte.into(), 8)))
}

impl Setter {
    fn number(&mut self, least: usize, most: usize) -> usize {
        least + self.random.below(most + 1 - least)
    }

    fn digit(&mut self) -> usize {
        usize::from(self.shape.lowest()) + self.random.below(self.shape.digits())
    }

    fn total(&mut self, cells: usize) -> usize {
        (0..cells).map(|_| self.digit()).sum()
    }

    pub fn place(&mut self) -> Place {
        (self.random.below(self.shape.rows()), self.random.below(self.shape.columns()))
    }

    /// A walk that does not cross itself. Its steps are along rows and columns unless it may go `diagonally`.
    fn walk(&mut self, length: usize, diagonally: bool) -> String {
        let mut cells = vec![self.place()];
        while cells.len() < length {
            let (row, column) = cells[cells.len() - 1];
            let is_next = |&(r, c): &Place| {
                let down = r.abs_diff(row);
                let across = c.abs_diff(column);
                !cells.contains(&(r, c))
                    && if diagonally { down.max(across) == 1 } else { down + across == 1 }
            };
            let width = self.shape.columns();
            let next: Vec<_> =
                (0..self.shape.area()).map(|i| (i / width, i % width)).filter(is_next).collect();
            if next.is_empty() {
                return self.walk(length, diagonally);
            }
            cells.push(pick(&mut self.random, &next));
        }
        cells.into_iter().map(name).collect()
    }

    /// Neighbours mostly share a house, and so could not be equal.
    fn scattered(&mut self, count: usize) -> String {
        (0..count).map(|_| name(self.place())).collect()
    }

    /// The key of an automaton with one start, two accepting states, and random moves that may read a segment's end.
    fn automaton(&mut self) -> String {
        let states = pick(&mut self.random, &[3, 6, 100]);
        let symbols = self.shape.digits() + 1;
        let symbol_width = symbols.next_power_of_two().ilog2() as usize;
        let mut fields = vec![(0, 2), (6, 4), (symbols - 1, 4), (1, 7), (states / 2, 7), (0, 1), (4, 4)];
        for _ in 0..states {
            fields.push((symbols + 1, 4));
            for symbol in (1..symbols).chain([self.random.below(symbols), self.random.below(symbols)]) {
                fields.extend([(symbol, symbol_width), (self.random.below(states), 7)]);
            }
        }
        base64(fields)
    }

    pub fn any_rule(&mut self) -> String {
        let kind = pick(&mut self.random, &LOCAL.split_whitespace().collect::<Vec<_>>());
        self.rule(kind)
    }

    pub fn rule(&mut self, kind: &str) -> String {
        let (rows, digits) = (self.shape.rows(), self.shape.digits());
        let length = self.number(2, 4);
        let line = self.walk(length, true);
        let longer = self.walk(length + 1, true);
        let house = format!(
            "{}{}",
            pick(&mut self.random, &["R", "C"]),
            self.number(1, rows.min(self.shape.columns()))
        );
        let total = self.total(length);
        let (a, b) = (self.digit(), self.digit());
        let arguments = match kind {
            "Given" => format!("{}_{a}_{b}", self.scattered(1)),
            "Cage" => format!("~{}{line}", pick(&mut self.random, &[0, total, total, total])),
            "Sum" => format!("~{}_=_2_-1_1{}", a + b, self.walk(3, true)),
            "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => self.walk(2, false),
            "Whisper" | "Lockout" => format!("~{}{longer}", self.number(1, 3)),
            "Modular" => format!("~{}{longer}", self.number(2, 3)),
            "Between" | "DoubleArrow" | "Zipper" | "Entropic" | "RegionSumLine" | "ValueIndexing"
            | "CountDistinct" => longer,
            "Palindrome" => self.scattered(length),
            "CountingCircles" => self.scattered(length + 2),
            "PillArrow" => {
                let row = self.number(0, rows - 2);
                let cells = [(row, 0), (row, 1), (row, 2), (row + 1, 2), (row + 1, 3), (row, 3)];
                format!("~2{}", cells.map(name).concat())
            }
            "SameValues" => format!("~2{}{}", self.walk(length - 1, true), self.walk(length - 1, true)),
            "ContainAtLeast" | "ContainExact" => format!("~{a}_{b}{}", self.walk(4, true)),
            "LookAndSay" => format!("~{}{a}{}{b}{longer}", self.number(0, 2), self.number(0, 1)),
            "Lunchbox" => format!("~{}{longer}", pick(&mut self.random, &[0, a, a + b])),
            "RellikCage" => format!("~{}{line}", 1 + a + b),
            "EqualityCage" => self.walk(length / 2 * 2, true),
            "SumLine" => format!("~{}{longer}{}", digits + a, pick(&mut self.random, &["", "~LOOP"])),
            "EqualSum" => format!("{line}~-{}", self.walk(2, true)),
            "Indexing" => format!("~{}{}", pick(&mut self.random, &["R", "C"]), self.scattered(1)),
            "Pair" | "PairX" => {
                let key: String = (0..digits * digits / 6)
                    .map(|_| char::from(pick(&mut self.random, b"fv3-_9_7_")))
                    .collect();
                format!("~{key}~_{line}")
            }
            "Regex" => format!("~{}{longer}", regex(&format!("([^{a}]{b}?|.{a}){{1,3}}[1-2]*"))),
            "NFA" => format!(
                "~{}~_{line}{}",
                self.automaton(),
                pick(&mut self.random, &["", "~-~R1C1", "~~R1C1~R2C3"])
            ),

            "LittleKiller" => {
                let row = self.number(1, rows - 1);
                format!("~{}~R{row}C1", self.total(self.shape.columns().min(rows + 1 - row)))
            }
            "Sandwich" => format!("~{}~{house}", pick(&mut self.random, &[0, a, a + b])),
            "XSum" => format!("~{house}~{total}~"),
            "Skyscraper" => format!("~{house}~~{}", self.number(1, 4)),
            "HiddenSkyscraper" | "NumberedRoom" => format!("~{house}~{a}"),
            "FullRank" => format!("~{house}~~{}", self.number(1, 4 * digits)),
            "FullRankTies" => {
                format!("~{}{}", pick(&mut self.random, &["any", "none"]), self.rule("FullRank"))
            }

            "Or" | "And" => format!("{}{}.End", self.any_rule(), self.any_rule()),
            "Replicate" => format!("~F~R1C2.Or.X~R1C1~R2C1.~R1C2_{a}.Thermo~R2C2~R1C1.End.End"),
            "Diagonal" => pick(&mut self.random, &["~1", "~-1"]).into(),
            _ if GLOBAL.split_whitespace().any(|global| global == kind) => String::new(),
            _ => line,
        };
        format!(".{kind}{arguments}")
    }
}
