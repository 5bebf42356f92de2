//! A key for a coloured graph that does not depend on how its vertices are numbered.
//!
//! The method is individualisation and refinement, as in McKay's nauty:
//!
//! ```text
//! key(colours):
//!     until no class of one colour splits: mix each vertex's colour with those of its neighbours
//!     if every vertex has a colour of its own: return a hash of the colours
//!     for each vertex of a small class: give it a new colour, and mix again
//!     return the least key(colours) of those whose sorted colours are least
//! ```
//!
//! Once every vertex has its own colour, and that tells its neighbours' colours, the colours describe the whole graph.
//! So graphs that differ get different keys whichever vertices are tried.

use xdoku_base::random::scramble;

use super::graph::PuzzleGraph;

/// The most branches that are followed, and the largest class whose vertices are all tried. Beyond that only one is,
/// which comes to the same if a symmetry relates them all. That is why the classes of a nearly empty board are large.
const MAX_BRANCHES: usize = 64;
/// A large graph gets fewer: its vertices times its branches are at most this.
const MAX_WORK: usize = 1 << 15;

/// Colours that no further mixing would split.
struct Colouring {
    colours: Vec<u64>,
    sorted: Vec<u64>,
}

pub fn key_of(graph: &PuzzleGraph) -> u128 {
    least_key(graph, &refine(graph, graph.colours.clone()), most_branches(graph))
}

fn most_branches(graph: &PuzzleGraph) -> usize {
    MAX_BRANCHES.min(MAX_WORK / graph.colours.len())
}

fn least_key(graph: &PuzzleGraph, Colouring { colours, sorted }: &Colouring, branches: usize) -> u128 {
    let classes = sorted.chunk_by(u64::eq).filter(|class| class.len() > 1);
    // A cell tells its houses and its digit apart at once, where a digit of a full grid tells nothing but itself.
    let is_telling =
        |class: &[u64]| class.len() <= most_branches(graph) && colours[..graph.cells].contains(&class[0]);
    let Some(class) = classes.min_by_key(|class| (!is_telling(class), class.len())) else {
        let half = |seed: u64| sorted.iter().fold(seed, |hash, &colour| scramble(hash ^ colour));
        return u128::from(half(1)) << 64 | u128::from(half(2));
    };
    let tried = if class.len() <= most_branches(graph) { class.len() } else { 1 };
    let members = (0..colours.len()).filter(|&vertex| colours[vertex] == class[0]);
    let with_new_colour = |vertex: usize| {
        let mut marked = colours.clone();
        marked[vertex] = !marked[vertex];
        refine(graph, marked)
    };
    let children: Vec<Colouring> = members.take(tried).map(with_new_colour).collect();
    let least = children.iter().map(|child| &child.sorted).min();
    let ties: Vec<&Colouring> = children.iter().filter(|child| Some(&child.sorted) == least).collect();
    let followed = if ties.len() <= branches { ties.len() } else { 1 };
    let keys = ties[..followed].iter().map(|child| least_key(graph, child, branches / ties.len()));
    keys.fold(u128::MAX, u128::min)
}

/// Mixes the colours until a round splits no class.
fn refine(graph: &PuzzleGraph, mut colours: Vec<u64>) -> Colouring {
    let mut classes = 0;
    loop {
        let mut mixed: Vec<u64> = colours.iter().map(|&colour| scramble(!colour)).collect();
        for edge in &graph.edges {
            // A sum does not depend on the order of the edges.
            let label = edge.label.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            mixed[edge.cell] = mixed[edge.cell].wrapping_add(scramble(colours[edge.other] ^ label));
            mixed[edge.other] = mixed[edge.other].wrapping_add(scramble(colours[edge.cell] ^ label));
        }
        colours = mixed;
        let mut sorted = colours.clone();
        sorted.sort_unstable();
        let classes_before = std::mem::replace(&mut classes, sorted.chunk_by(u64::eq).count());
        if classes <= classes_before {
            return Colouring { colours, sorted };
        }
    }
}
