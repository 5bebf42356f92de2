//! Finding the board in a model's answer.

use serde_json::json;
use xdoku_sudoku::notation::answer::{self, NoAnswer};

use crate::common::{Cell, Grid, Random, Rules, Shape, Symbols};

const PUZZLE: &str = ".......4..5.38.....76.....1..1..9.....32..51..8..5.....2..4569.........8.4.....3.";
const SOLUTION: &str = "239517846154386279876924351561439782793268514482751963328145697915673428647892135";
/// A full board that is no solution, for a draft.
const DRAFT: &str = "932517846154386279876924351561439782793268514482751963328145697915673428647892135";

fn grid(text: &str) -> Grid<'static> {
    text.parse().unwrap()
}

fn read(text: &str) -> Result<String, NoAnswer> {
    let puzzle = grid(PUZZLE);
    let digits = answer::read(text, &puzzle, &Symbols::default())?;
    Ok(Grid::new(puzzle.rules(), &digits).unwrap().to_string())
}

/// The board with `between` its cells, and each row as `row` makes it of its number and its cells.
fn rows(board: &str, between: &str, row: impl Fn(usize, String) -> String) -> String {
    let cells: Vec<String> = board.chars().map(String::from).collect();
    cells.chunks(9).zip(1..).map(|(cells, number)| row(number, cells.join(between))).collect()
}

/// The ways in which models lay a board out.
fn layouts(board: &str) -> Vec<String> {
    let lines = rows(board, " ", |_, row| format!("{row}\n"));
    let nested = |end: &str| {
        format!(
            "[{}]",
            rows(board, ", ", |_, row| format!("[{row}],{end}")).trim_end_matches([',', ' ', '\n'])
        )
    };
    let cells: Vec<String> = board.chars().map(String::from).collect();
    let in_bands = |number, row: String| {
        let frame = if number == 3 || number == 6 { "------+-------+------\n" } else { "" };
        format!("{} | {} | {}\n{frame}", &row[..5], &row[6..11], &row[12..])
    };
    vec![
        board.to_owned(),
        format!("**{board}**"),
        format!("`{board}`"),
        format!("\n{lines}"),
        format!("\n{}", lines.replace('\n', "\r\n")),
        format!("\n{}", lines.replace('\n', "\\n")),
        format!("\n```text\n{lines}```"),
        format!("\n1 2 3 4 5 6 7 8 9\n{lines}"),
        nested(" "),
        nested("\n"),
        format!("[{}]", cells.join(",")),
        format!("[{}]", cells.chunks(24).map(|part| part.join(" ")).collect::<Vec<_>>().join("\n ")),
        format!("\n{}\n{}", &board[..60], &board[60..]),
        rows(board, "", |_, row| format!("{row} ")),
        rows(board, "", |_, row| format!("{row}/")),
        rows(board, "", |_, row| format!("\n{row}")),
        rows(board, "", |_, row| format!("\n\"{row}\",")),
        format!("\n{}", rows(board, " ", in_bands)),
        rows(board, " ", |number, row| format!("\nRow {number}: {row}")),
        rows(board, ", ", |number, row| format!("\n- **Row {number}:** [{row}] ✓")),
        rows(board, "", |number, row| format!("R{number}={row}; ")),
        rows(board, " ", |number, row| format!("\n{number}. {row}")),
        rows(board, "", |number, row| format!("\n{number}) {row}")),
        rows(board, "", |number, row| format!("\n{number}. {row}")),
        rows(board, " ", |_, row| format!("\n- {row}")),
        format!(
            "\n| |1|2|3|4|5|6|7|8|9|\n{}|\n{}",
            "|:-:".repeat(10),
            rows(board, " | ", |number, row| format!("| **{number}** | {row} |\n"))
        ),
        format!(
            "$$\\begin{{array}}{{|ccc|ccc|ccc|}}\\hline {}\\end{{array}}$$",
            rows(board, " & ", |_, row| format!("{row} \\\\ \\hline "))
        ),
        format!("<table>{}</table>", rows(board, "</td><td>", |_, row| format!("<tr><td>{row}</td></tr>"))),
    ]
}

#[test]
fn every_layout_is_read_in_every_wrapping() {
    let wrappings = [
        "@".to_owned(),
        "The solution is @".into(),
        "The 9x9 grid: @\nEach row has 1-9. I hope that helps!".into(),
        format!("You gave {PUZZLE}. First I had {DRAFT}, but it is: @"),
        format!("It is: @\nThe puzzle was {PUZZLE}"),
        format!("<answer>@</answer> and not {DRAFT}"),
        format!("<ANSWER>{DRAFT}</ANSWER> No, <ANSWER>@</ANSWER>, in <answer></answer> tags as you asked."),
        "<answer>@".into(),
        format!("\\boxed{{@}} and not {DRAFT}"),
        "\\boxed{\\text{@}}".into(),
        format!("<think>{DRAFT}</think>@"),
        format!("<answer>{DRAFT}</answer>, perhaps?</think>@"),
        format!("@\n<thinking>or {DRAFT}</thinking>"),
        format!("<think>{DRAFT} <answer>@</answer>"),
    ];
    let partial = format!("{}.{}", &SOLUTION[..40], &SOLUTION[41..]);
    for board in [SOLUTION, &partial] {
        for layout in layouts(board) {
            for wrapping in &wrappings {
                let text = wrapping.replace('@', &layout);
                assert_eq!(read(&text).as_deref(), Ok(board), "{text}");
            }
        }
    }
    assert_eq!(read(&format!("So it is {SOLUTION}.")).as_deref(), Ok(SOLUTION));
}

#[test]
fn json_is_read_for_what_it_says() {
    let lists: Vec<Vec<u8>> = grid(SOLUTION).cells().chunks(9).map(Vec::from).collect();
    let own = json!({ "solution": lists, "first_try": DRAFT });
    for value in [
        own.clone(),
        json!({ "grid": lists, "confidence": 1, "reasoning": DRAFT }),
        json!({ "Answer": rows(SOLUTION, " ", |_, row| format!("{row}\n")) }),
        json!([{ "role": "assistant", "content": SOLUTION }, { "role": "user", "content": DRAFT }]),
        json!([{ "type": "text", "text": SOLUTION }, { "type": "thinking", "text": DRAFT }]),
        json!({ "choices": [{ "message": { "content": own.to_string(), "reasoning_content": DRAFT } }] }),
    ] {
        for text in [format!("{value}"), format!("Here:\n```json\n{value:#}\n```")] {
            assert_eq!(read(&text).as_deref(), Ok(SOLUTION), "{text}");
        }
    }
}

#[test]
fn json_that_is_cut_off_has_no_thinking_graded() {
    assert_eq!(read(&format!(r#"{{"reasoning": "It may be {SOLUTION}, but"#)), Err(NoAnswer::NoBoard));
    for text in [
        format!(r#"{{"reasoning": "{DRAFT}", "solution": "{SOLUTION}""#),
        format!(r#"{{"grid": "{SOLUTION}", "thoughts": "Or {DRAFT}"#),
    ] {
        assert_eq!(read(&text).as_deref(), Ok(SOLUTION), "{text}");
    }
}

#[test]
fn a_model_that_repeats_itself_at_length_has_no_board() {
    for piece in ["{\"a\":[", "1 2 3 ", "<answer>", "</think>", "\\boxed{", "{", "<", "\\a/"] {
        assert!(read(&piece.repeat(3000)).is_err(), "{piece}");
    }
}

#[test]
fn a_check_of_the_houses_is_not_another_answer() {
    let solution = grid(SOLUTION);
    let listed = |kind: usize| -> String {
        let houses = &solution.rules().houses()[9 * kind..][..9];
        houses.iter().flat_map(|house| house.cells()).map(|&cell| &SOLUTION[cell..=cell]).collect()
    };
    for check in [listed(1), listed(2), "123456789".repeat(9)] {
        let text = format!(
            "{SOLUTION}\nCheck:\n{}",
            rows(&check, " ", |number, row| format!("No. {number}: {row}\n"))
        );
        assert_eq!(read(&text).as_deref(), Ok(SOLUTION), "{text}");
    }
}

#[test]
fn no_board_has_a_reason() {
    let eight_rows = rows(&SOLUTION[..72], " ", |_, row| format!("{row}\n"));
    let uneven = format!(
        "{}\n{}\n{}",
        &SOLUTION[..8],
        &SOLUTION[8..18],
        rows(&SOLUTION[18..], "", |_, row| row + "\n")
    );
    for (text, reason) in [
        (" \n".into(), NoAnswer::Empty),
        ("I give up.".into(), NoAnswer::NoBoard),
        (format!("<think>{SOLUTION}</think>"), NoAnswer::OnlyThinking),
        (format!("<think>{SOLUTION}</think> I don't know."), NoAnswer::NoBoard),
        (format!("<think>It may be {SOLUTION}, but"), NoAnswer::CutOff),
        (format!("{SOLUTION} <answer>I give up</answer>"), NoAnswer::EmptyTag),
        (format!("Given {PUZZLE}, I get:\n{eight_rows}"), NoAnswer::Rows { found: 8, expected: 9 }),
        (uneven, NoAnswer::Rows { found: 7, expected: 9 }),
        (
            format!("{SOLUTION} <answer>{}</answer>", &SOLUTION[1..]),
            NoAnswer::Cells { found: 80, expected: 81 },
        ),
        (format!("{SOLUTION}1"), NoAnswer::Cells { found: 82, expected: 81 }),
    ] {
        assert_eq!(read(&text), Err(reason), "{text}");
    }
    assert_eq!(read(PUZZLE).as_deref(), Ok(PUZZLE));
}

#[test]
fn classes_tokens_and_padding_are_decoded() {
    let puzzle = grid(PUZZLE);
    for board in [SOLUTION, DRAFT] {
        let digits = grid(board).cells().to_vec();
        for shift in [-1, 0, 1] {
            for padding in [None, Some(-100)] {
                let number = |(&given, &digit): (&u8, &u8)| {
                    padding.filter(|_| given != 0).unwrap_or(i64::from(digit) + shift)
                };
                let numbers: Vec<i64> = puzzle.cells().iter().zip(&digits).map(number).collect();
                assert_eq!(answer::from_numbers(&numbers, &puzzle).as_ref(), Ok(&digits), "{numbers:?}");
                assert_eq!(read(&format!("{numbers:?}")).as_deref(), Ok(board));
                assert_eq!(read(&format!("I get {numbers:?}.")).as_deref(), Ok(board));
            }
        }
    }
}

#[test]
fn digits_are_not_taken_for_another_coding() {
    let puzzle = grid(PUZZLE);
    let changes: [fn(u8) -> u8; 3] = [|digit| digit % 9 + 1, |digit| (digit + 7) % 9 + 1, |digit| digit % 9];
    for change in changes {
        let digits: Vec<u8> = grid(SOLUTION).cells().iter().copied().map(change).collect();
        let numbers: Vec<i64> = digits.iter().copied().map(i64::from).collect();
        assert_eq!(answer::from_numbers(&numbers, &puzzle), Ok(digits));
    }
    let mut numbers: Vec<i64> = grid(SOLUTION).cells().iter().copied().map(i64::from).collect();
    numbers[1] = 10;
    assert_eq!(
        answer::from_numbers(&numbers, &puzzle),
        Err(NoAnswer::Value { value: 10, cell: Cell::new(0, 1) })
    );
    assert_eq!(answer::from_numbers(&[-1; 81], &puzzle), Err(NoAnswer::Blank));
}

#[test]
fn a_large_board_is_read_in_symbols_or_in_numbers() {
    let rules = Rules::new(Shape::with_side(16).unwrap());
    let digits: Vec<u8> = (0..256).map(|cell| ((cell / 16 * 4 + cell / 64 + cell) % 16 + 1) as u8).collect();
    let givens: Vec<u8> =
        digits.iter().enumerate().map(|(cell, &digit)| if cell % 3 == 0 { digit } else { 0 }).collect();
    let puzzle = Grid::new(&rules, &givens).unwrap();
    for symbols in [Symbols::FROM_ONE, Symbols::FROM_ZERO, Symbols::LETTERS] {
        let line: String = digits.iter().map(|&digit| symbols.symbol(digit)).collect();
        let lists: Vec<&[u8]> = digits.chunks(16).collect();
        for text in [
            format!("It would be {line}."),
            line.to_lowercase(),
            format!("{lists:?}"),
            format!("So: {lists:?}"),
        ] {
            assert_eq!(answer::read(&text, &puzzle, &symbols).as_ref(), Ok(&digits), "{text}");
        }
    }
}

#[test]
fn no_text_is_a_panic() {
    let pieces = [
        "<think>",
        "</think>",
        "<answer>",
        "</answer>",
        "\\boxed{",
        "}",
        "{\"a\":",
        "[[",
        "]]",
        "\n",
        " ",
        "é",
        "İ",
        "\\",
        "<",
        "-",
        ".",
        "1",
        "1 2 3 4",
        "2341",
        "9223372036854775807",
        "-9223372036854775808",
        "1e30",
        ":",
        "*",
    ];
    let puzzle = grid("1..4....2......3");
    let mut random = Random::new(1, 0);
    for _ in 0..3000 {
        let text: String = (0..random.below(40)).map(|_| pieces[random.below(pieces.len())]).collect();
        if let Ok(digits) = answer::read(&text, &puzzle, &Symbols::default()) {
            assert!(Grid::new(puzzle.rules(), &digits).is_ok(), "{text}");
        }
    }
}
