//! The library's remedies, in the words of the command's flags.

use xdoku::pipeline::Problem;
use xdoku_files::Remedy;

/// A bad record's problem, with the flag that would help.
pub fn describe(problem: &Problem) -> String {
    match problem {
        Problem::Malformed(_, remedy) | Problem::Refused(_, remedy) => {
            format!("{problem}{}", advice(remedy.as_ref()))
        }
        Problem::Invalid(_, Some(shape)) => format!("{problem}: try --box {shape}"),
        _ => problem.to_string(),
    }
}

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
        Some(Remedy::GiveLayout(names)) => format!(": give --layout {}", names.join(" or --layout ")),
        Some(Remedy::GiveSize) => ": give --size".into(),
        Some(Remedy::GiveEncoding) => ": for text, give --encoding, such as windows-1252 or utf-16le".into(),
        Some(Remedy::ChooseIssOrLines) => ": give --input-format iss for one, or --input-format line".into(),
        Some(Remedy::ReadAsCover) => ": use `xdoku cover`".into(),
        Some(Remedy::AsRead) => " (to answer it as read, give --as-read)".into(),
        _ => String::new(),
    }
}
