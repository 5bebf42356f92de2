//! The digit pass where the blocks are rectangles of `H` rows and `W` columns.
//!
//! It deduces what [`super::digits`] does for the rows, the columns and the blocks. With that geometry in the code it needs
//! no tables, and a block's places stay in registers while they are worked on.
//!
//! A band has `H` rows and `H` blocks, and a stack has `W` columns and `W` blocks.

use super::digits::{claim_in_block, leave_settled_in_block};
use super::notes::PassNotes;
use crate::solve::sliced::pairing::{Pairing, has_pairing};
use xdoku_base::simd::{Isa, Plane, or_and};

/// `[row][column]`: a digit's places in one block.
type Block<S, const H: usize, const W: usize> = [[Plane<S>; W]; H];

/// Returns the lanes where no house was found without the digit.
#[inline(always)]
pub(super) fn pass<S: Isa, const H: usize, const W: usize>(
    isa: S,
    digit: usize,
    places: &mut [Plane<S>],
    notes: &mut PassNotes<S>,
) -> Plane<S>
where
    [[Plane<S>; H]; H]: Pairing,
    [[Plane<S>; W]; W]: Pairing,
{
    let zero = isa.splat(0);
    let blocks: &mut [Block<S, H, W>] = &mut places.as_chunks_mut().0.as_chunks_mut().0[..H * W];
    let mut alive = !zero;

    // `[band][row][stack]`: some pairing of the band's rows with its blocks uses that crossing.
    let mut across = [[[zero; H]; H]; W];
    for band in 0..W {
        let mut meets = [[zero; H]; H];
        for stack in 0..H {
            let mut block = blocks[band * H + stack];
            leave_settled_in_block(isa, band * H + stack, block.as_flattened_mut(), notes);
            blocks[band * H + stack] = block;
            for row in 0..H {
                let mut any = zero;
                for column in 0..W {
                    any = any | block[row][column];
                }
                meets[row][stack] = any;
            }
        }
        across[band] = meets.usable();
        alive = alive & has_pairing(zero, &meets, &across[band]);
    }

    for stack in 0..H {
        let mut meets = [[zero; W]; W];
        for band in 0..W {
            for column in 0..W {
                let mut any = zero;
                for row in 0..H {
                    any = or_and(any, blocks[band * H + stack][row][column], across[band][row][stack]);
                }
                meets[column][band] = any;
            }
        }
        let down = meets.usable();
        alive = alive & has_pairing(zero, &meets, &down);
        for band in 0..W {
            let mut block = blocks[band * H + stack];
            for row in 0..H {
                for column in 0..W {
                    block[row][column] = block[row][column] & across[band][row][stack] & down[column][band];
                }
            }
            blocks[band * H + stack] = block;
            alive = alive & claim_in_block(isa, band * H + stack, digit, block.as_flattened(), notes);
        }
    }
    alive
}
