//! Problems that fall into independent parts once a few options are chosen.

use super::End;
use super::choice::Choice;
use super::cut::cut;
use super::parts::Split;
use super::run::Run;

/// Planning for a case takes about as long as searching this many nodes.
const CASE_NODES: f64 = 100_000.0;
const MOST_CASES: f64 = 4_096.0;

/// The nodes at the first depth where the problem falls into two large parts, if they are few enough to be planned
/// one by one. Each is the options on its path.
pub(super) fn cases_that_come_apart(choice: &Choice, run: Run) -> Result<Option<Vec<Vec<usize>>>, End> {
    let (layout, size) = (choice.best(), &choice.size);
    // With multiplicities a node also rules out options, which a case can't say.
    if layout.problem.has_multiplicities() {
        return Ok(None);
    }
    let case_nodes = CASE_NODES + 100.0 * layout.problem.size() as f64;
    let most_cases = MOST_CASES.min(size.nodes / case_nodes / 10.0);
    let depths = size.widths.iter().take(32).take_while(|&&width| width <= most_cases).count();
    if depths == 0 {
        return Ok(None);
    }
    let comes_apart = |chosen: &[usize]| {
        let parts = Split::new(&layout.problem, chosen).map(|split| split.parts).unwrap_or_default();
        matches!(&parts[..], [.., second, first] if 4 * second.problem.size() >= first.problem.size())
    };
    let mut path = Vec::new();
    cut(layout, depths, run, |first| {
        path = first.options();
        false
    })?;
    if !comes_apart(&path) {
        return Ok(None);
    }
    let depth = (1..path.len()).find(|&depth| comes_apart(&path[..depth])).unwrap_or(depths);
    let mut cases = Vec::new();
    cut(layout, depth, run, |subtree| {
        cases.push(subtree.options());
        cases.len() as f64 <= 4.0 * most_cases
    })?;
    Ok((cases.len() as f64 <= 4.0 * most_cases).then_some(cases))
}
