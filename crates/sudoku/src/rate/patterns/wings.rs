//! XY-wing and XYZ-wing: a pivot with x and y sees one wing with x and z, and one with y and z.
//! One of them is z, or the pivot is if it has z too. So a cell that sees every z of the three loses it.

use crate::rate::Technique;
use crate::rate::bits::{Bits, has_one, lowest};
use crate::rate::board::{Board, Changes};
use crate::rate::deduction::{Deduction, Reason};
use xdoku_base::simd::ones;

pub fn find<const W: usize>(
    board: &Board<W>,
    changes: Changes<W>,
    technique: Technique,
) -> Option<Deduction> {
    let (geometry, more) = (&*board.geometry, board.cells_with_more_than());
    let (bivalue, has_z) = (more[1] - more[2], technique == Technique::XyzWing);
    for pivot in if has_z { more[2] - more[3] } else { bivalue } {
        let digits = board.digits(pivot);
        // A wing has one of the pivot's two digits, or two of its three.
        let tally = |[once, twice]: [Bits<W>; 2], digit| {
            [once | board.cells(digit), twice | once & board.cells(digit)]
        };
        let [once, twice] = ones(digits).fold([Bits::EMPTY; 2], tally);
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
                let (z, x_and_y) =
                    (board.digits(first) & board.digits(second), board.digits(first) ^ board.digits(second));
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
