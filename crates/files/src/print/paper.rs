//! The paper, and the room on it for cards.

use super::canvas::Point;

/// The top left corner of the first card, and the room between two cards.
pub const CORNER: Point = [150, 230];
pub const GAP: Point = [100, 70];
pub const FOOT: i32 = 190;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

xdoku_base::parse_by_name!(Paper, "paper");

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    /// Its width and height. Every length on a page is in tenths of a millimetre.
    pub(super) fn size(self) -> [i32; 2] {
        match self {
            Self::A4 => [2100, 2970],
            Self::Letter => [2159, 2794],
        }
    }

    /// The part of a page that cards may fill.
    pub(super) fn content_size(self) -> [i32; 2] {
        let [width, height] = self.size();
        [width - 2 * CORNER[0], height - CORNER[1] - FOOT]
    }
}
