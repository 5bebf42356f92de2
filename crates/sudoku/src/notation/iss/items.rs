//! The text as a tree of items, in which a group such as `.Or` holds all up to its `.End`.

use super::syntax::{END, GROUPS};

/// The most groups that may be inside each other.
const MAX_DEPTH: usize = 32;

pub struct Item<'a> {
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    pub parts: Vec<Item<'a>>,
}

/// The text has no spaces and no comments.
pub fn items_in(text: &str) -> Result<Vec<Item<'_>>, String> {
    let mut top = Vec::new();
    let mut open: Vec<Item> = Vec::new();
    for item in text.split('.').filter(|item| !item.is_empty()) {
        let mut words = item.split('~');
        let name = words.next().filter(|name| !name.is_empty()).unwrap_or("Given");
        let mut item = Item { name, arguments: words.collect(), parts: Vec::new() };
        if GROUPS.contains(&name) {
            if open.len() == MAX_DEPTH {
                return Err(format!("{name}: groups are nested more than {MAX_DEPTH} deep"));
            }
            open.push(item);
            continue;
        } else if name == END {
            item = open.pop().ok_or("End: no group is open")?;
        }
        open.last_mut().map_or(&mut top, |group| &mut group.parts).push(item);
    }
    open.pop().map_or(Ok(top), |group| Err(format!("{}: it has no End", group.name)))
}
