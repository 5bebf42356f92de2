//! The library's remedies, in the words of the command's flags.

use xdoku::format::Remedy;

/// Text to follow a cause directly. It is empty if there is no remedy.
pub fn advice(remedy: Option<&Remedy>) -> String {
    match remedy {
        Some(Remedy::NameColumn) => ": choose the puzzle's field with --column".into(),
        Some(Remedy::NameAnswer) => ": choose one with --answer".into(),
        Some(Remedy::ListSymbols(lists)) => format!(": give --symbols {}", lists.join(" or --symbols ")),
        Some(Remedy::GiveRegions(side)) => format!(": give --regions, or --box 1x{side}"),
        Some(Remedy::GiveShape(rows, columns)) => {
            format!(" (for a {0}x{0} puzzle, give --box {rows}x{columns})", rows * columns)
        }
        Some(Remedy::NameMember) => ": choose one with --member".into(),
        Some(Remedy::AnySize) => " (for boards of several sizes, give --size any)".into(),
        Some(Remedy::ReadAsCover) => ": use `xdoku cover`".into(),
        _ => String::new(),
    }
}
