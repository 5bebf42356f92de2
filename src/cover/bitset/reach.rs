//! How far from the first uncovered item the search may stray.
//!
//! Branching on the item with fewest options is usually best. But in a large tiling it hops between corners, and
//! leaves ragged regions whose dead ends show late. Keeping to the first item, unless another is nearly forced, can
//! then shrink the tree tenfold, while elsewhere it grows it a hundredfold. So the size of both trees is estimated.

use super::frame::Frame;
use super::{Tables, fill_ones};
use crate::cover::Problem;
use crate::simd::{Isa, WithIsa, enter, ones};

/// A reach is the number of options from which an item counts as no better than the first.
pub(in crate::cover) const ANYWHERE: u32 = 1 << 19;
const NEAR_THE_FIRST: u32 = 4;

/// The nodes that stand for each depth of a tree.
const POPULATION: usize = 128;

/// Finds the better of the two.
pub(in crate::cover) struct BestReach<'a>(pub &'a Problem, pub &'a Tables);

impl WithIsa for BestReach<'_> {
    type Output = u32;

    fn run<S: Isa>(self, isa: S) -> u32 {
        let size = |reach| enter!(isa, self.tree_size(isa, reach));
        // The estimates are rough, and the usual rule is the safer one.
        if 2.0 * size(NEAR_THE_FIRST) < size(ANYWHERE) { NEAR_THE_FIRST } else { ANYWHERE }
    }
}

impl BestReach<'_> {
    /// Follows a sample of the nodes at each depth. Their mean degree says how much wider the next depth is.
    #[inline(always)]
    fn tree_size<S: Isa>(&self, isa: S, reach: u32) -> f64 {
        let (mut root, words) = (Frame::root::<S>(self.0, self.1), self.1.words);
        // Each node is its live options, and then its number of uncovered items.
        let mut nodes = vec![self.0.primary() as u64; words + 1];
        fill_ones(&mut nodes[..words], root.options.len());
        let (mut width, mut size, mut edges) = (1.0, 1.0, Vec::new());
        while !nodes.is_empty() {
            edges.clear();
            for (parent, node) in nodes.chunks(words + 1).enumerate() {
                let scan = root.scan::<S, false>(isa, &node[..words], reach);
                for w in (0..words).filter(|_| node[words] > 0 && u64::from(scan.occupied) == node[words]) {
                    edges.extend(
                        ones(root.columns[w * root.stride + scan.item] & node[w])
                            .map(|bit| (parent, 64 * w + bit)),
                    );
                }
            }
            width *= edges.len() as f64 / (nodes.len() / (words + 1)) as f64;
            size += width;
            let (kept, mut children) = (edges.len().min(POPULATION), Vec::new());
            for i in 0..kept {
                // One from each equal stretch, at a place that does not keep step with the degrees.
                let offset = (i + edges.len()) * 40_503 % 65_536 * edges.len() / 65_536;
                let (parent, option) =
                    edges[if kept == edges.len() { i } else { (i * edges.len() + offset) / kept }];
                let parent = &nodes[parent * (words + 1)..][..=words];
                root.derive(self.0, self.1, option);
                children.extend(
                    parent
                        .iter()
                        .zip(&root.conflicts[root.conflicts_at(option)])
                        .map(|(live, conflicts)| live & !conflicts),
                );
                children.push(parent[words] - u64::from(root.options[option].primaries));
            }
            nodes = children;
        }
        size
    }
}
