//! XY-wing and XYZ-wing: a pivot with x and y sees one wing with x and z, and one with y and z.
//! One of them is z, or the pivot is if it has z too. So a cell that sees every z of the three loses it.
//!
//! ```text
//! pivot {12} ─────── {13} wing       If the pivot is 1, the upper wing is 3.
//!         │           │              If it is 2, the lower wing is 3.
//!  wing {23} ─────── {3…}            So the cell that sees both wings loses 3.
//! ```

use crate::rate::Technique;
use crate::rate::board::{Candidates, Changes};
use crate::rate::deduction::{Deduction, Reason};
use xdoku_base::bits::ones;
use xdoku_base::bits::{BitSet, has_one, lowest};

pub fn find<const W: usize>(
    board: &Candidates<W>,
    changes: Changes<W>,
    technique: Technique,
) -> Option<Deduction> {
    let geometry = &*board.geometry;
    let more = board.cells_with_more_than();
    let bivalue = more[1] - more[2];
    let has_z = technique == Technique::XyzWing;
    for pivot in if has_z { more[2] - more[3] } else { bivalue } {
        let digits = board.digits(pivot);
        // A wing has one of the pivot's two digits, or two of its three.
        let tally = |[once, twice]: [BitSet<W>; 2], digit| {
            [once | board.cells(digit), twice | once & board.cells(digit)]
        };
        let [once, twice] = ones(digits).fold([BitSet::EMPTY; 2], tally);
        let wings = bivalue & geometry.peers[pivot] & if has_z { twice } else { once - twice };
        if !(wings.meets(changes.cells) | changes.cells.contains(pivot)) || !wings.has_several() {
            continue;
        }
        for first in geometry.peers_in(pivot, wings) {
            // The other wing has the digits in which this one differs from the pivot.
            let needed = digits ^ board.digits(first);
            for second in
                geometry.peers_in(pivot, ones(needed).fold(wings, |cells, digit| cells & board.cells(digit)))
            {
                let z = board.digits(first) & board.digits(second);
                let x_and_y = board.digits(first) ^ board.digits(second);
                if !has_one(z) || x_and_y != digits & !z {
                    continue;
                }
                let seeing = geometry.seeing_all([first, second].into_iter().chain(has_z.then_some(pivot)));
                let remove = board.candidates(seeing & board.cells(lowest(z)), z);
                if let found @ Some(_) =
                    Deduction::removing(technique, remove, || Reason::Wing { pivot, wings: [first, second] })
                {
                    return found;
                }
            }
        }
    }
    None
}
