//! A key for a coloured graph that does not depend on how its vertices are numbered.
//!
//! The method is individualisation and refinement, as in McKay's nauty:
//!
//! ```text
//! key(colours):
//!     until no class of one colour splits: mix each vertex's colour with those of its neighbours
//!     if every vertex has a colour of its own: return a hash of the colours
//!     for each vertex of the smallest class: give it a new colour, and take key(colours)
//!     return the least of those keys
//! ```
//!
//! Once every vertex has its own colour, and that tells its neighbours' colours, the colours describe the whole graph.
//! So graphs that differ get different keys whichever vertices are tried.

use xdoku_base::random::scramble;

use super::graph::PuzzleGraph;

/// The most branches that are followed. Beyond that only one vertex of a class is tried, which comes to the same if a
/// symmetry relates them all. That is why the classes of a nearly empty board are large.
const MAX_BRANCHES: usize = 64;
/// A large graph gets fewer: its vertices times its branches are at most this.
const MAX_WORK: usize = 1 << 15;

pub fn key_of(graph: &PuzzleGraph) -> u128 {
    least_key(graph, graph.colours.clone(), MAX_BRANCHES.min(MAX_WORK / graph.colours.len()))
}

fn least_key(graph: &PuzzleGraph, mut colours: Vec<u64>, branches: usize) -> u128 {
    let sorted = refine(graph, &mut colours);
    let classes = sorted.chunk_by(u64::eq).filter(|class| class.len() > 1);
    let Some(class) = classes.min_by_key(|class| class.len()) else {
        let half = |seed: u64| sorted.iter().fold(seed, |hash, &colour| scramble(hash ^ colour));
        return u128::from(half(1)) << 64 | u128::from(half(2));
    };
    let tried = if class.len() <= branches { class.len() } else { 1 };
    let members = (0..colours.len()).filter(|&vertex| colours[vertex] == class[0]);
    let key_with = |vertex: usize| {
        let mut marked = colours.clone();
        marked[vertex] = !marked[vertex];
        least_key(graph, marked, branches / class.len())
    };
    members.take(tried).map(key_with).fold(u128::MAX, u128::min)
}

/// Mixes the colours until a round splits no class. Returns them sorted.
fn refine(graph: &PuzzleGraph, colours: &mut Vec<u64>) -> Vec<u64> {
    let mut classes = 0;
    loop {
        let mut mixed: Vec<u64> = colours.iter().map(|&colour| scramble(!colour)).collect();
        for edge in &graph.edges {
            // A sum does not depend on the order of the edges.
            let label = edge.label.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            mixed[edge.cell] = mixed[edge.cell].wrapping_add(scramble(colours[edge.other] ^ label));
            mixed[edge.other] = mixed[edge.other].wrapping_add(scramble(colours[edge.cell] ^ label));
        }
        *colours = mixed;
        let mut sorted = colours.clone();
        sorted.sort_unstable();
        let classes_before = std::mem::replace(&mut classes, sorted.chunk_by(u64::eq).count());
        if classes <= classes_before {
            return sorted;
        }
    }
}
