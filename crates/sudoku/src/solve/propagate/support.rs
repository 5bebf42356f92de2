//! A relation between two cells, as a table.

use super::board::Digits;

/// The digits that another cell may take, given those that this one may. It is looked up four digits at a time.
#[derive(Clone, Copy)]
pub(super) struct SupportTable([[Digits; 16]; 4]);

impl SupportTable {
    /// `by_digit[digit - 1]` is what that digit alone allows.
    pub fn new(by_digit: [Digits; 16]) -> Self {
        let mut tables = [[0; 16]; 4];
        for (table, by_digit) in tables.iter_mut().zip(by_digit.chunks(4)) {
            for digits in 1..16usize {
                table[digits] = table[digits & (digits - 1)] | by_digit[digits.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    #[inline(always)]
    pub fn of(&self, digits: Digits) -> Digits {
        (0..4).fold(0, |allowed, i| allowed | self.0[i][usize::from(digits >> (4 * i)) % 16])
    }
}
