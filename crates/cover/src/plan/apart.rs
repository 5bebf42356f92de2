//! Problems that fall into independent parts once a few options are chosen.

use crate::backtrack::cut::cut;
use crate::plan::trees::TreeChoice;
use crate::problem::parts::Split;
use crate::run::{End, Run};

/// Planning for a case takes about as long as searching this many nodes.
const CASE_NODES: f64 = 100_000.0;
/// The search must promise to be this many times longer than the planning for all its cases.
const PLANNING_LEAD: f64 = 10.0;
/// The cases are all held in memory at once.
const MOST_CASES: f64 = 4_096.0;

/// The nodes at the first depth where the problem falls into two large parts, if they are few enough to be planned
/// one by one. Each is the options on its path.
pub(crate) fn cases_that_come_apart(
    trees: &TreeChoice,
    shares: u64,
    run: Run,
) -> Result<Option<Vec<Vec<usize>>>, End> {
    let spec = trees.best();
    let size = &trees.size;
    // With multiplicities a node also rules out options, which a case can't say.
    if spec.problem.has_multiplicities() {
        return Ok(None);
    }
    let case_nodes = CASE_NODES + 100.0 * spec.problem.size() as f64;
    let most_cases = MOST_CASES.min(size.nodes / shares as f64 / case_nodes / PLANNING_LEAD);
    let depths = size.widths.iter().take(32).take_while(|&&width| width <= most_cases).count();
    if depths == 0 {
        return Ok(None);
    }
    let comes_apart = |chosen: &[usize]| {
        let parts = Split::new(&spec.problem, chosen).map(|split| split.parts).unwrap_or_default();
        matches!(&parts[..], [.., second, first] if 4 * second.problem.size() >= first.problem.size())
    };
    let mut path = Vec::new();
    cut(spec, depths, run, |first| {
        path = first.options();
        false
    })?;
    if !comes_apart(&path) {
        return Ok(None);
    }
    let depth = (1..path.len()).find(|&depth| comes_apart(&path[..depth])).unwrap_or(depths);
    let mut cases = Vec::new();
    cut(spec, depth, run, |subtree| {
        cases.push(subtree.options());
        cases.len() as f64 <= 4.0 * most_cases
    })?;
    Ok((cases.len() as f64 <= 4.0 * most_cases).then_some(cases))
}
