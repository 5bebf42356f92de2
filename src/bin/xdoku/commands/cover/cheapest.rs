//! How `xdoku cover --cheapest` writes what it found.

use std::io::Write;

use xdoku::cover::{Cheapest, End, TextProblem};

use super::listing::{Listing, json_solution};

pub fn covers(cheapest: &Cheapest, text: &TextProblem, listing: Listing) -> Vec<u8> {
    let mut out = Vec::new();
    for cover in &cheapest.covers {
        if listing == Listing::Jsonl {
            let mut object = json_solution(text, &cover.options);
            object["cost"] = json_cost(cover.cost);
            object["bound"] = json_cost(cheapest.bound);
            object["proved"] = (cheapest.tally.end() == End::Exhausted).into();
            _ = writeln!(out, "{object}");
        } else {
            listing.solution(&mut out, text, &cover.options);
        }
    }
    out
}

/// A whole cost has no decimal point.
fn json_cost(cost: f64) -> serde_json::Value {
    if cost == cost as i64 as f64 { (cost as i64).into() } else { cost.into() }
}

pub fn summary(Cheapest { covers, bound, tally }: &Cheapest) -> String {
    let costs = match &covers[..] {
        [] => None,
        [only] => Some(format!("cost {}", only.cost)),
        [first, .., last] => {
            Some(format!("{} solutions, cost {} to {}", covers.len(), first.cost, last.cost))
        }
    };
    match (costs, tally.end()) {
        (None, End::Exhausted) => "0 solutions".into(),
        (Some(costs), End::Exhausted) => format!("{costs}, proved the least"),
        (None, _) => format!("no solution so far; none costs less than {bound}"),
        (Some(costs), _) => format!("the best so far, {costs}; none costs less than {bound}"),
    }
}
