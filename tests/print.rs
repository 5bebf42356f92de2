//! The formats for printing, read back as XML.

use crate::common::*;
use quick_xml::events::Event;

const SMALL: &str = "1..4....2......3";

/// A page, or the card of a puzzle or a solution.
#[derive(Debug, Default)]
struct Part {
    class: String,
    /// The text on its board, and the rest, with a space after each line.
    board: String,
    words: String,
}

/// Also checks that the file is well formed, and can neither run nor fetch anything.
fn parts_of(file: &str) -> Vec<Part> {
    assert!(!file.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{FFFF}'));
    let known = "html head meta title style body svg g text tspan path rect circle";
    let (mut reader, mut parts) = (quick_xml::Reader::from_str(file), Vec::<Part>::new());
    let mut classes: Vec<String> = Vec::new();
    loop {
        let text = match reader.read_event().unwrap() {
            Event::Start(tag) => {
                let tag = tag.to_string();
                assert!(known.split(' ').any(|name| tag.split(' ').next() == Some(name)), "{tag}");
                let class =
                    tag.split("class=\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap_or("");
                if ["page", "puzzle", "solution"].contains(&class) {
                    parts.push(Part { class: class.into(), ..Part::default() });
                }
                classes.push(class.into());
                continue;
            }
            Event::End(tag) => {
                classes.pop();
                let ends_line = &*tag == "text" && !classes.contains(&"board".into());
                if ends_line { " " } else { "" }.to_string()
            }
            Event::Text(text) => text.replace('\n', ""),
            Event::GeneralRef(name) => quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap().into(),
            Event::Eof => break,
            _ => continue,
        };
        if let Some(part) = parts.last_mut() {
            if classes.contains(&"board".into()) { &mut part.board } else { &mut part.words }.push_str(&text);
        }
    }
    assert!(classes.is_empty());
    parts
}

fn printed(arguments: &[&str], input: &str) -> Vec<Part> {
    parts_of(&xdoku(&[arguments, &["--format", "svg"]].concat(), input).stdout)
}

fn of_class<'a>(parts: &'a [Part], class: &str) -> Vec<&'a Part> {
    parts.iter().filter(|part| part.class == class).collect()
}

/// How many cards each page has.
fn layout(parts: &[Part]) -> Vec<usize> {
    parts.split(|part| part.class == "page").skip(1).map(<[_]>::len).collect()
}

#[test]
fn a_booklet_has_numbered_and_graded_puzzles_and_then_their_solutions() {
    let puzzles = bundled("hard.txt", 14).join("\n");
    let (table, parts) =
        (xdoku(&["rate", "--format", "csv"], &*puzzles).stdout, printed(&["convert"], &puzzles));
    assert_eq!(layout(&parts), [6, 6, 2, 12, 2]);
    let cards = of_class(&parts, "puzzle").into_iter().zip(of_class(&parts, "solution"));
    for ((puzzle, solution), (number, row)) in cards.zip(table.lines().enumerate().skip(1)) {
        let row: Vec<&str> = row.split(',').collect();
        assert_eq!(
            (&puzzle.board, &puzzle.words),
            (&row[0].replace('.', ""), &format!("{number} {} ", row[4]))
        );
        assert_eq!((&solution.board[..], &solution.words), (row[2], &format!("{number} ")));
    }
    let file = |arguments: &[&str]| xdoku(&[arguments, &["--format", "html"]].concat(), &*puzzles).stdout;
    let html = file(&["convert", "-j", "1"]);
    assert_eq!(format!("{:?}", parts_of(&html)), format!("{parts:?}"));
    for command in ["convert", "solve", "unique", "rate"] {
        assert!(file(&[command, "-j", "3"]) == html, "{command}");
    }
}

#[test]
fn flags_and_the_board_settle_how_many_go_on_a_page() {
    let seven = format!("{PUZZLE}\n").repeat(7);
    assert_eq!(layout(&printed(&["convert", "--per-page", "4", "--no-solutions"], &seven)), [4, 3]);
    assert_eq!(layout(&printed(&["convert", "--paper", "letter"], &seven)), [6, 1, 7]);
    for (side, pages) in [("16", &[2, 1, 3][..]), ("25", &[1, 1, 1, 2, 1])] {
        let givens = if side == "16" { "200" } else { "550" };
        assert_eq!(
            layout(&printed(&["generate", "-n", "3", "--size", side, "--spread", "--givens", givens], "")),
            pages
        );
    }
    assert_eq!(layout(&printed(&["unique", "--only", "multiple"], PUZZLE)), [0]);
}

#[test]
fn a_bad_record_keeps_its_number_and_says_what_is_wrong() {
    let ran = xdoku(&["convert", "--format", "html"], mixed());
    assert!(ran.status == 2 && ran.stderr.contains("<stdin>:5: 80 cells"));
    let parts = parts_of(&ran.stdout);
    for class in ["puzzle", "solution"] {
        let (cards, flaws) = (
            of_class(&parts, class),
            ["2 multiple", "3 unsolvable", "4 invalid", "5 malformed: <stdin>:5: 80"],
        );
        assert!(
            cards.len() == 5 && cards[1..].iter().zip(flaws).all(|(card, flaw)| card.words.starts_with(flaw))
        );
    }
}

#[test]
fn a_stored_solution_is_not_trusted() {
    let parts = printed(&["convert"], &format!("puzzle,solution\n{SMALL},4321214332141432\n"));
    assert_eq!(of_class(&parts, "solution")[0].board, "1234341223414123");
}

#[test]
fn text_stays_text() {
    let record =
        serde_json::json!({"puzzle": SMALL, "title": "</text><script>&\0\u{1b}\u{FFFF}\n", "grade": "<b>"});
    for format in ["html", "svg"] {
        let file =
            xdoku(&["convert", "--format", format, "--title", "]]></title>\u{7}"], record.to_string()).stdout;
        let parts = parts_of(&file);
        assert_eq!(parts[0].words, "]]></title>\\u{7} 1 ");
        assert_eq!(parts[1].words.replace(' ', ""), "1</text><script>&\\u{0}\\u{1b}\\u{ffff}<b>");
    }
}

#[test]
fn each_rule_is_drawn_and_explained_or_else_put_in_words() {
    for (items, on_board, words) in [
        ("Cage~3~R1C1~R1C2", "3", "Cage: the digits differ"),
        ("Cage~3~R1C1~R3C3", "", "r1c1 r3c3: the digits differ, and add up to 3."),
        ("Cage~3~R1C1~R1C2.Cage~4~R1C2~R1C3", "3", "r1c2 r1c3: the digits differ, and add up to 4."),
        ("Sum~1_=_2_-1~R1C1~R1C2", "", "2×r1c1 − r1c2 = 1."),
        ("Thermo~R1C1~R2C2", "", "Thermometer: the digits rise from the bulb."),
        ("Thermo~R1C1~R4C4", "", "r1c1 r4c4: the digits rise from the first cell."),
        (
            "Whisper~2~R1C1~R1C2.Whisper~3~R3C1~R3C2",
            "",
            "Orange line: successive digits differ by at least 3.",
        ),
        ("Renban~R1C1~R1C2.Renban~R1C2~R1C3", "", "r1c2 r1c3: the digits are consecutive"),
        ("X~R1C1~R1C2.StrictXV", "X", "never add up to 5 or 10, unless an X or a V joins them."),
        ("AntiKnight", "", "Cells a knight's move apart differ."),
        ("Quad~R1C1~1~2~3", "1 23", "Circle on a corner"),
        ("SameValues~2~R1C1~R3C3", "aa", "the same letter"),
        ("Sandwich~5~R1.Skyscraper~R1~2", "52", "Circled number: so many digits"),
        ("LittleKiller~7~R2C1", "7", "along its diagonal"),
        ("Diagonal~1.Diagonal~-1", "", "Each row, column, box and marked diagonal holds 1 to 4."),
        ("~R1C1_2_4", "24", "Small digits"),
        ("NumberedRoom~C2~3", "3", "the Nth digit from it is the number"),
        ("Regex~MS4q~R1C1~R1C2", "", "match the regular expression “1.*”."),
        ("Or.~R1C1_1.X~R1C1~R1C2.End", "", "(r1c1 is 1) or (r1c1 r1c2: the two digits add up to 10)."),
        (
            "NoBoxes.Jigsaw~0001022122212221.RegionSumLine~R1C3~R1C4",
            "",
            "parts of 1 and 1 cells have equal sums",
        ),
        ("AntiTaxicab", "", "No digit N is exactly N steps"),
    ] {
        let parts = printed(&["convert"], &format!(".Shape~4x4.{items}"));
        assert!(parts[1].board == on_board && parts[1].words.contains(words), "{items}: {:?}", parts[1]);
    }
}

#[test]
#[cfg_attr(not(has_shared), ignore = "needs ../shared")]
fn the_puzzles_of_setters_all_print() {
    for name in ["iss/rare.txt", "fpuzzles/rangsk.txt"] {
        let path = shared(&format!("corpora/variants/{name}"));
        let path = path.to_str().unwrap();
        let parts = printed(&["convert", path, "--timeout", "0.01"], "");
        assert_eq!(of_class(&parts, "puzzle").len(), xdoku(&["convert", path], "").stdout.lines().count());
    }
}

#[test]
fn what_pages_can_not_hold_is_refused() {
    for (arguments, cause) in [
        (&["count", "--format", "html"][..], "does not write the format html"),
        (&["solve", "--format", "svg", "--shard", "1/2"], "shards can't be joined"),
        (&["solve", "--title", "Mine"], "are for --format html and svg"),
    ] {
        let ran = xdoku(arguments, PUZZLE);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}
