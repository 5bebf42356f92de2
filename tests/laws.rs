//! The first five laws of reading, on random files: write known records, and expect those or a refusal.
//! `writing.rs` holds the two laws of output.

use std::io::Read;
use std::time::Duration;

use crate::common::*;
use serde_json::{Value, json};
use xdoku::format::{ReadOptions, Reader};
use xdoku::{Grid, Variant};
use xdoku_base::threads::{Feed, Fill};
use xdoku_files::Chunk;

/// A record as it is meant. Its puzzle is damaged unless it is all digits and dots.
#[derive(Clone)]
struct Known {
    puzzle: String,
    answer: String,
    note: String,
}

impl Known {
    fn is_sound(&self) -> bool {
        self.puzzle.len() == 81 && self.puzzle.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
    }
}

/// Text that has been mistaken for a comment, a board or a row.
const NOTES: [&str; 10] = [
    "plain",
    "#12 from the paper",
    "% of the best",
    "// ours",
    "2024010112304432",
    "0000000000000001",
    "a, b; \"c\"",
    "two\nlines",
    "1 2 3 4 5 6 7 8 9",
    "",
];

fn known_records(random: &mut Random, damage_in: usize) -> Vec<Known> {
    let (puzzles, count) = (bundled("easy.txt", 60), random.pick(&[2, 3, 9, 16, 50]));
    let known = |(index, puzzle): (usize, &String)| {
        let answer = xdoku::solve(&puzzle.parse::<Grid>().unwrap()).unwrap().to_string();
        let puzzle = match random.below(damage_in) {
            // One is always sound, or the whole file would rightly be refused.
            _ if index == count - 1 => puzzle.clone(),
            0 if damage_in == 3 => puzzle[..40].to_owned() + "Q" + &puzzle[41..],
            1 if damage_in == 3 => puzzle[..random.pick(&[70, 79, 80])].into(),
            _ => puzzle.clone(),
        };
        Known { puzzle, answer, note: random.pick(&NOTES).into() }
    };
    puzzles.iter().take(count).enumerate().map(known).collect()
}

fn rows(board: &str, between: &str) -> String {
    let row = |cells: &[u8]| {
        cells.iter().map(|&cell| char::from(cell).to_string()).collect::<Vec<_>>().join(between)
    };
    board.as_bytes().chunks(9).map(|cells| row(cells) + "\n").collect()
}

/// The ways that a field holds a board.
const CARRIERS: [fn(&str) -> Value; 5] = [
    |board| json!(board),
    |board| json!(board.replace('.', "0")),
    |board| json!(format!("Fill in this board: {board}")),
    |board| json!(format!("Solve this.\n{}Reply with the board only.", rows(&board.replace('.', "_"), " "))),
    |board| {
        let cell = |&cell: &u8| {
            char::from(cell)
                .to_digit(10)
                .map_or(json!(if cell == b'.' { "." } else { "Q" }), |digit| json!(digit))
        };
        board.as_bytes().chunks(9).map(|row| row.iter().map(cell).collect::<Value>()).collect()
    },
];

/// Columns in a random order under random names, with the records' values.
struct Frame {
    names: Vec<String>,
    rows: Vec<Vec<Value>>,
}

impl Frame {
    fn new(records: &[Known], random: &mut Random) -> Self {
        let (puzzle, answer) =
            random.pick(&[("puzzle", "solution"), ("question", "answer"), ("start", "end")]);
        let carrier = random.pick(&CARRIERS);
        // Nothing, or what a spreadsheet leaves, is a bare string. Wrapped up, it could not be told from a title.
        let carry = |board: &str| if board.len() < 16 { json!(board) } else { carrier(board) };
        let row = |known: &Known| vec![carry(&known.puzzle), json!(known.answer), json!(known.note)];
        let mut frame = Self {
            names: [puzzle, answer, "note"].map(String::from).into(),
            rows: records.iter().map(row).collect(),
        };
        let turn = random.below(3);
        frame.names.rotate_left(turn);
        frame.rows.iter_mut().for_each(|row| row.rotate_left(turn));
        frame
    }

    fn with(mut self, name: &str, value: impl Fn(usize) -> Value) -> Self {
        self.names.push(name.into());
        self.rows.iter_mut().enumerate().for_each(|(index, row)| row.push(value(index)));
        self
    }

    fn objects(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().map(|row| self.names.iter().cloned().zip(row.clone()).collect())
    }

    fn columns(&self, column: impl Fn(Vec<Value>) -> Value) -> Value {
        let values = |place: usize| self.rows.iter().map(|row| row[place].clone()).collect();
        self.names.iter().enumerate().map(|(place, name)| (name.clone(), column(values(place)))).collect()
    }

    fn table(&self, delimiter: u8) -> String {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.write_record(&self.names).unwrap();
        self.rows.iter().for_each(|row| writer.write_record(row.iter().map(text_of)).unwrap());
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    fn xml(&self) -> String {
        let element = |(name, value): (&String, &Value)| format!("<{name}>{}</{name}>", text_of(value));
        let row = |row: &Vec<Value>| {
            format!(" <row>{}</row>\n", self.names.iter().zip(row).map(element).collect::<String>())
        };
        format!("<?xml version=\"1.0\"?>\n<data>\n{}</data>\n", self.rows.iter().map(row).collect::<String>())
    }

    fn written(&self, random: &mut Random) -> String {
        let indexed = |values: Vec<Value>| {
            values.into_iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect()
        };
        let document = match random.below(10) {
            0 => return self.table(b','),
            1 => return self.table(random.pick(b";\t")),
            2 => return self.objects().map(|object| format!("{object}\n")).collect(),
            3 => return self.xml(),
            4 => self.objects().collect(),
            5 => json!({"created": "2024010112304432", "data": self.objects().collect::<Value>()}),
            6 => self.columns(indexed),
            7 => self.columns(Value::Array),
            8 => indexed(self.objects().collect()),
            _ => {
                json!({"columns": self.names, "index": (0..self.rows.len()).collect::<Vec<_>>(), "data": self.rows})
            }
        };
        if random.below(2) == 0 { document.to_string() } else { format!("{document:#}") }
    }
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn plain_text(records: &[Known], random: &mut Random) -> String {
    let layouts: [fn(&Known) -> String; 6] = [
        |known| format!("{}\n", known.puzzle),
        |known| format!("{},{}\n", known.puzzle, known.answer),
        |known| format!("{}\nSolution: {}\n", known.puzzle, known.answer),
        |known| format!("Puzzle: {}\nSolution: {}\n\n", known.puzzle, known.answer),
        |known| format!("# next\n{}\n", rows(&known.puzzle, "")),
        |known| format!("Puzzle:\n{}Solution:\n{}\n", rows(&known.puzzle, " "), rows(&known.answer, " ")),
    ];
    let text: String = records.iter().map(random.pick(&layouts)).collect();
    text.replace('\n', random.pick(&["\n", "\r\n", "\r"]))
}

fn any_file(records: &[Known], random: &mut Random) -> String {
    if random.below(3) == 0 {
        plain_text(records, random)
    } else {
        Frame::new(records, random).written(random)
    }
}

fn with(set: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    set(&mut options);
    options
}

fn assert_read_as(found: &[String], records: &[Known], file: &str) {
    let is_right = |(found, known): (&String, &Known)| match known.is_sound() {
        true => *found == known.puzzle,
        false => found.contains(':') && !found.starts_with("error"),
    };
    let is_whole = found.len() == records.len() && found.iter().zip(records).all(is_right);
    assert!(
        is_whole,
        "{}\ngave {:#?}",
        &file[..file.floor_char_boundary(1500)],
        &found[..found.len().min(6)]
    );
}

#[test]
fn one_record_comes_out_for_each_that_goes_in() {
    let mut random = Random::new(1);
    for _ in 0..100 {
        let damage_in = random.pick(&[1, 3]);
        let records = known_records(&mut random, damage_in);
        let file = any_file(&records, &mut random);
        assert_read_as(&read(file.clone()), &records, &file);
    }
}

/// Gives its pieces one at a time, with a pause between that is long enough to be noticed.
struct Hesitant(Vec<Vec<u8>>);

impl Read for Hesitant {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.0.pop_if(|piece| piece.is_empty()).is_some() {
            std::thread::sleep(Duration::from_millis(30));
        }
        let Some(piece) = self.0.last_mut() else { return Ok(0) };
        let count = piece.as_slice().read(buffer)?;
        piece.drain(..count);
        Ok(count)
    }
}

#[test]
fn pauses_chunks_and_kept_fields_do_not_change_the_reading() {
    let mut random = Random::new(2);
    let mut copies = 0;
    for _ in 0..40 {
        let records = known_records(&mut random, 3);
        let file = any_file(&records, &mut random).into_bytes();
        let expected = read(file.clone());
        // Most pauses fall at the end of a line, where they have changed a reading.
        let line_ends: Vec<usize> =
            (1..file.len()).filter(|&at| b"\n\r".contains(&file[at - 1])).chain([5]).take(24).collect();
        let mut cuts = [
            4,
            random.pick(&line_ends),
            random.pick(&line_ends),
            4 + random.below(file.len() - 4),
            file.len(),
        ];
        cuts.sort_unstable();
        let pieces = [0]
            .iter()
            .chain(&cuts)
            .zip(cuts)
            .filter(|(start, end)| *start < end)
            .map(|(&start, end)| file[start..end].to_vec());
        let mut pieces: Vec<Vec<u8>> = pieces.collect();
        pieces.reverse();
        assert_eq!(
            read_all(Reader::new(Hesitant(pieces), &ReadOptions::default())),
            expected,
            "{}",
            file.escape_ascii()
        );

        for options in
            [with(|options| options.keep_fields = true), with(|options| options.keep_verbatim = true)]
        {
            let mut reader = Reader::from_bytes(file.clone(), &options).unwrap();
            let (mut chunk, mut found, mut copy) = (Chunk::default(), Vec::new(), Vec::new());
            while reader.fill(&mut chunk, 1 + random.below(3), true).unwrap() != Fill::Ended {
                for record in chunk.records().iter() {
                    found.push(
                        record.puzzle().map_or_else(
                            |cause| format!("{}: {cause}", record.line()),
                            |grid| grid.to_string(),
                        ),
                    );
                    copy.extend(
                        [record.verbatim().lead(), record.verbatim().joint(), record.verbatim().text()]
                            .concat(),
                    );
                }
                copy.extend(chunk.records().tail());
            }
            assert_eq!(found, expected, "{}", file.escape_ascii());
            if options.keep_verbatim && reader.plan().is_verbatim() {
                assert_eq!(copy.escape_ascii().to_string(), file.escape_ascii().to_string());
                copies += 1;
            }
        }
    }
    assert!(copies > 20, "only {copies} files could be copied");
}

#[test]
fn what_is_named_wins_and_nothing_stands_in_for_it() {
    let (mut random, others) = (Random::new(3), bundled("medium.txt", 50));
    for _ in 0..30 {
        let records = known_records(&mut random, 3);
        let frame = Frame::new(&records, &mut random).with("rival", |index| json!(others[index]));
        let file = frame.written(&mut random);
        let column = |name: &str| {
            read_all(Reader::from_bytes(file.clone(), &with(|options| options.column = Some(name.into()))))
        };
        assert_eq!(column("rival"), others[..records.len()], "{file}");
        match frame.names.iter().find(|name| ["puzzle", "question"].contains(&name.as_str())) {
            Some(_) => assert_read_as(&read(file.clone()), &records, &file),
            None => assert_read_as(&column("start"), &records, &file),
        }
    }
}

#[test]
fn an_answer_is_never_taken_for_the_puzzle() {
    let unreadable: [fn(&str) -> String; 5] = [
        |_| String::new(),
        |puzzle| puzzle.replace('.', "O"),
        |puzzle| puzzle.replace('.', "0")[2..].into(),
        |_| "4.30021E+78".into(),
        |puzzle| {
            puzzle
                .char_indices()
                .filter(|(_, c)| *c != '.')
                .map(|(at, c)| format!("r{}c{}={c} ", at / 9, at % 9))
                .collect()
        },
    ];
    let mut random = Random::new(4);
    for _ in 0..120 {
        let (mut records, ruin) = (known_records(&mut random, 1), random.pick(&unreadable));
        records.iter_mut().for_each(|known| known.puzzle = ruin(&known.puzzle));
        let file = Frame::new(&records, &mut random).written(&mut random);
        let found = read(file.clone());
        assert!(
            !found.is_empty() && found.iter().all(|record| record.contains(':')),
            "{file}\ngave {found:?}"
        );
    }
}

#[test]
fn a_rule_is_honoured_or_refused_by_its_name() {
    let mut random = Random::new(5);
    for _ in 0..50 {
        let records = known_records(&mut random, 1);
        let ruled = random.below(records.len());
        let (name, rule, word) = random.pick(&[
            ("cages", json!([{"sum": 3, "cells": [0, 1]}]), "cages"),
            ("antiknight", json!(true), "antiknight"),
            ("eliminations", json!("all but 5"), "eliminations"),
            ("zipper_lines", json!([[0, 1, 2]]), "zipper_lines"),
            ("variant", json!("diagonal"), ""),
        ]);
        let value = |index| if index == ruled { rule.clone() } else { json!("") };
        let file = Frame::new(&records, &mut random).with(name, value).written(&mut random);
        let mut index = 0..;
        let check = |record: xdoku::format::Record| match (index.next() == Some(ruled), record.puzzle()) {
            (true, Err(cause)) => assert!(!word.is_empty() && cause.contains(word), "{file}\ngave {cause}"),
            (true, Ok(puzzle)) => {
                assert!(
                    word.is_empty()
                        && *puzzle.rules()
                            == xdoku::Rules::classic().with_variant(Variant::Diagonal).unwrap(),
                    "{file}"
                )
            }
            (false, puzzle) => assert!(puzzle.is_ok_and(|puzzle| puzzle.rules().is_classic()), "{file}"),
        };
        let mut check = check;
        Reader::from_bytes(file.clone(), &ReadOptions::default())
            .unwrap()
            .for_each(|records| records.iter().for_each(&mut check))
            .unwrap();
        assert_eq!(index.next(), Some(records.len()));
    }
}

#[test]
fn neither_an_example_nor_an_answer_stands_in_for_a_puzzle_in_a_prompt() {
    let task = &bundled("medium.txt", 1)[0];
    let unreadable = [
        task[..70].to_owned(),
        task.replace('.', "#"),
        rows(&task.replace('.', "#"), " "),
        rows(task, " ").replace('.', "blank"),
        rows(task, " & ").replace('.', ""),
        rows(&task[9..], " "),
        "1 _ _ 4\n_ _ _ _\n2 _ _ _\n_ _ _ 3\n".into(),
    ];
    for task in unreadable {
        let chat = json!([{"role": "user", "content": task}, {"role": "assistant", "content": SOLUTION}]);
        for record in [
            json!({"text": format!("Example:\n{PUZZLE}\nNow solve:\n{task}")}),
            json!({"text": format!("Puzzle:\n{task}\nAnswer: {SOLUTION}")}),
            json!({"messages": chat}),
        ] {
            let found = read(format!("{record}\n{record}\n"));
            let is_refused_whole = found.len() == 1 && found[0].starts_with("error");
            assert!(is_refused_whole || found.len() == 2, "{record}\ngave {found:?}");
            assert!(
                found.iter().all(|found| found.len() != 81 || found.contains(':')),
                "{record}\ngave {found:?}"
            );
        }
    }
}

#[test]
fn an_answer_under_any_usual_title_joins_its_puzzle() {
    let titles = [
        ("## Puzzle 1", "## Solution 1"),
        ("Q:", "A:"),
        ("User:", "Assistant:"),
        ("Puzzle 1:", "Solution 1:"),
    ];
    let nested = |board: &str| format!("{}\n", CARRIERS[4](&board.replace('.', "0")));
    let pairs = titles.map(|titles| (titles, rows(PUZZLE, " "), rows(SOLUTION, " ")));
    for ((first, second), puzzle, answer) in
        pairs.into_iter().chain([(titles[3], nested(PUZZLE), nested(SOLUTION))])
    {
        let file = format!("{first}\n{puzzle}{second}\n{answer}");
        let reader = Reader::from_bytes(file.clone(), &with(|options| options.keep_fields = true)).unwrap();
        let answers: Vec<_> =
            reader.sample().iter().map(|record| record.answer().ok().map(<[u8]>::to_vec)).collect();
        assert_eq!(answers, [Some(SOLUTION.parse::<Grid>().unwrap().cells().to_vec())], "{file}");
    }
    let apart = read(format!("Puzzles\n{PUZZLE}\n{PUZZLE}\nSolutions\n{SOLUTION}\n"));
    assert!(apart[2].contains("listed apart"), "{apart:?}");
}

#[test]
fn among_bare_lines_a_record_keeps_its_fields() {
    let file = format!(
        "{PUZZLE}\n{PUZZLE}\n7 {PUZZLE}\n{PUZZLE}\n{PUZZLE}\nSolution: {SOLUTION}\n{PUZZLE}\n{PUZZLE}\n"
    );
    let (reader, mut found) =
        (Reader::from_bytes(file, &with(|options| options.keep_fields = true)), Vec::new());
    let parts = |record: xdoku::format::Record| (record.fields().len(), record.answer().is_ok());
    reader.unwrap().for_each(|records| found.extend(records.iter().map(parts))).unwrap();
    let bare = (0, false);
    assert_eq!(found, [bare, bare, (1, false), bare, (0, true), bare, bare]);
}

#[test]
fn the_answer_is_found_among_markup_and_among_the_answers_to_other_puzzles() {
    let answer_of = |file: String, options: &ReadOptions| {
        let reader = Reader::from_bytes(file, options)?;
        let digits = reader.sample().iter().next().and_then(|record| record.answer().ok());
        Ok::<String, xdoku::format::ReadError>(digits.unwrap_or_default().iter().map(u8::to_string).collect())
    };
    let keeping = with(|options| options.keep_fields = true);
    for markup in ["It is **S**", "\\boxed{S}", "S.", "#### S", "*S*", "Puzzle: P\nAnswer: **S**"] {
        let response = markup.replace('S', SOLUTION).replace(": P", &format!(": {PUZZLE}"));
        let file = json!({"puzzle": PUZZLE, "response": response, "solution": null}).to_string();
        let named = with(|options| (options.keep_fields, options.answer) = (true, Some("response".into())));
        assert_eq!(answer_of(file, &named).unwrap(), SOLUTION, "{markup}");
    }
    let other: String = SOLUTION.chars().rev().collect();
    let file = format!("y_train,x_test,y_test\n{other},{PUZZLE},{SOLUTION}\n");
    assert_eq!(answer_of(file.clone(), &keeping).unwrap(), SOLUTION);
    let grading = with(|options| (options.keep_fields, options.prefer_prediction) = (true, true));
    assert!(answer_of(file, &grading).unwrap_err().to_string().contains("may be the stored solution"));
}

#[test]
fn the_short_way_for_bare_lines_reads_every_size_and_spelling_as_the_long_way_does() {
    let mut random = Random::new(15);
    let mut boards = 0;
    for _ in 0..120 {
        let side: usize = random.pick(&[4, 6, 9, 10, 12, 16]);
        let lists = ["123456789ABCDEFG", "0123456789ABCDEF", "ABCDEFGHIJKLMNOP", "123456789abcdefg"];
        let (usual, usual_blank) = (random.pick(&lists), random.pick(&['.', '.', '0']));
        let mut file = String::new();
        for _ in 0..12 {
            let symbols = if random.below(8) == 0 { random.pick(&lists) } else { usual }.as_bytes();
            let (largest, blanks) =
                (random.pick(&[side, side, side, side - 1, side.min(9)]), random.pick(&[0, 2, 2, 3, 4]));
            let mut cell = |index: usize| match (index / side + index) % side {
                digit if digit < largest && random.below(4) >= blanks => char::from(symbols[digit]),
                _ if random.below(300) == 0 => random.pick(&['.', '0', 'x', '_', 'Z']),
                _ => usual_blank,
            };
            file.extend((0..side * side).map(&mut cell));
            file += random.pick(&["\n", "\n", "\n", "\r\n", "\n\n", "\n# a note\n"]);
        }
        let (symbols, any_size) =
            (usual[..side].parse().ok().filter(|_| random.below(3) == 0), random.below(4) == 0);
        let read_with = |file: &str, keep_fields, keep_verbatim| {
            let options = with(|options| {
                (options.symbols, options.any_size) = (symbols.clone(), any_size);
                (options.keep_fields, options.keep_verbatim) = (keep_fields, keep_verbatim);
            });
            let mut found = Vec::new();
            let shown = |record: xdoku::format::Record| {
                let puzzle = record.puzzle().map(|puzzle| puzzle.to_string()).map_err(drop);
                (record.line(), puzzle, record.symbols().clone(), record.verbatim().text().to_vec())
            };
            let ended = Reader::from_bytes(file, &options)
                .and_then(|reader| reader.for_each(|records| found.extend(records.iter().map(shown))));
            (found, ended.is_ok())
        };
        for keep_verbatim in [false, true] {
            let short = read_with(&file, false, keep_verbatim);
            assert_eq!(short, read_with(&file, true, keep_verbatim), "{file}");
            boards += short.0.iter().filter(|record| record.1.is_ok()).count();
        }
        // A comment after each board leaves it to the long way.
        let commented = file.replace("\r\n", "\n").replace("\n", " # x\n").replace("\n # x", "\n");
        assert_eq!(read_with(&file, false, false), read_with(&commented, false, false), "{file}");
    }
    assert!(boards > 1000, "only {boards} boards were read");
}
