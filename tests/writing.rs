//! The laws of writing: nothing is lost on the way out, and what is written reads back.

use std::collections::BTreeMap;

use crate::common::*;
use serde_json::{Map, Value, json};
use xdoku::format::write::{Format, Writer};
use xdoku::format::{ReadOptions, Reader};
use xdoku::make::Generator;
use xdoku::pipeline::{Boards, Pipeline};
use xdoku::task::{Convert, Distinct, Generate, Minimize, Only, Solve, Task};
use xdoku::{Grid, Rules, Shape, Symbols, Variant, Verdict};
use xdoku_files::write::{Columns, WriteError, formula_guarded, write_csv_row};

/// Writes the answers for some inputs as the command does: after a look through them for their fields.
fn try_write(inputs: &[&str], task: &impl Task, format: Format) -> Result<String, WriteError> {
    let (pipeline, options) =
        (Pipeline::default(), task.schema().read_options(format, ReadOptions::default()));
    let open =
        |input: &str| Reader::from_bytes(input, &options).unwrap_or_else(|error| panic!("{error}: {input}"));
    let (mut writer, mut columns) =
        (Writer::new(Vec::new(), format, task.schema())?, Columns::new(task.schema()));
    inputs.iter().for_each(|input| _ = pipeline.survey(&mut open(input), Some(&mut columns)));
    writer.expect(&columns);
    for mut reader in inputs.iter().map(|input| open(input)) {
        writer.begin_input("in", &reader)?;
        pipeline.run(&mut reader, task, &mut writer).unwrap();
    }
    assert_eq!(writer.losses(), []);
    Ok(String::from_utf8(writer.finish().unwrap()).unwrap())
}

fn write(input: &str, task: &impl Task, format: Format) -> String {
    try_write(&[input], task, format).unwrap()
}

/// Each record's values by name, read by other code than ours. Those of JSON that are not strings are its text.
fn table(text: &str, format: Format) -> Vec<BTreeMap<String, String>> {
    let object = |value: Value| {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        value.as_object().unwrap().iter().map(|(name, value)| (name.clone(), text(value))).collect()
    };
    match format {
        Format::Json => serde_json::from_str::<Vec<Value>>(text).unwrap().into_iter().map(object).collect(),
        Format::JsonLines => text.lines().map(|line| object(serde_json::from_str(line).unwrap())).collect(),
        _ => {
            let delimiter = if format == Format::Tsv { b'\t' } else { b',' };
            let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
            reader.deserialize().map(Result::unwrap).collect()
        }
    }
}

/// Records with a puzzle, a stored answer that may be wrong, and awkward fields; and the same as CSV or JSON Lines.
fn random_input(random: &mut Random, puzzles: &[String]) -> (Vec<Map<String, Value>>, String) {
    let (is_csv, answer) = (random.below(2) == 0, random.pick(&["solution", "answer"]));
    let mut names = vec!["id", "verdict", "note", "count", "input_verdict", "my \"field\", 2", "é"];
    names.retain(|_| random.below(2) == 0);
    let texts =
        ["", "a, \"b\"", "two\nlines", "=1+1", "-3.5", "Needs Review", "\t", "ü\u{1B}", " padded ", "007"];
    let mut records = Vec::new();
    for place in 0..3 + random.below(20) {
        let puzzle = random.pick(puzzles);
        let solution = xdoku::solve(&puzzle.parse().unwrap()).unwrap().to_string();
        let stored =
            if place < 2 { &solution } else { random.pick(&[&*solution, SOLUTION, "", &solution[1..]]) };
        let mut record = Map::from_iter([("puzzle".into(), json!(puzzle)), (answer.into(), json!(stored))]);
        for &name in &names {
            let other = random.pick(&[json!(12), json!([1, {"a": null}]), json!(true)]);
            match random.below(if is_csv { 1 } else { 3 }) {
                0 => record.insert(name.into(), json!(random.pick(&texts))),
                1 => record.insert(name.into(), other),
                _ => None,
            };
        }
        records.push(record);
    }
    let mut text = Vec::new();
    if is_csv {
        write_csv_row(&mut text, records[0].keys());
        records.iter().for_each(|record| write_csv_row(&mut text, record.values().filter_map(Value::as_str)));
    } else {
        records.iter().for_each(|record| text.extend(format!("{}\n", json!(record)).bytes()));
    }
    (records, String::from_utf8(text).unwrap())
}

#[test]
fn every_field_of_the_input_reaches_a_table_unchanged() {
    let (mut random, puzzles) = (Random::new(6), bundled("easy.txt", 20));
    for round in 0..120 {
        let (records, input) = random_input(&mut random, &puzzles);
        let format = random.pick(&[Format::Csv, Format::Tsv, Format::JsonLines, Format::Json]);
        // The output, and the names that the task takes for its own.
        let (output, taken): (_, &[&str]) = match round % 4 {
            0 => (write(&input, &Solve::default(), format), &["verdict", "solution"]),
            1 => (write(&input, &Only::new([Verdict::Unique]).with_solution(true), format), &["verdict"]),
            2 => (write(&input, &Minimize::new(1), format), &["verdict", "puzzle"]),
            _ => (write(&input, &Convert, format), &[]),
        };
        let rows = table(&output, format);
        assert_eq!(rows.len(), records.len(), "{input}");
        let has_key = |name: &str| records.iter().any(|record| record.contains_key(name));
        for (row, (name, value)) in
            rows.iter().zip(&records).flat_map(|(row, record)| record.iter().map(move |field| (row, field)))
        {
            let mut column = name.clone();
            while taken.contains(&column.as_str()) || (column != *name && has_key(&column)) {
                column.insert_str(0, "input_");
            }
            let text = value.as_str().map_or(value.to_string(), String::from);
            let expected = if format.has_header() { formula_guarded(&text).into() } else { text };
            assert_eq!(row.get(&column), Some(&expected), "{column} of\n{input}in\n{output}");
        }
    }
}

#[test]
fn what_is_written_reads_back_with_its_rules() {
    let (mut random, pipeline) = (Random::new(7), Pipeline::default());
    let sized = |rows, columns| Rules::new(Shape::new(rows, columns).unwrap());
    let jigsaw = sized(2, 2).with_regions(b"AAABABBBCCDDCCDD").unwrap();
    let with = |rules: &Rules, variant| rules.with_variant(variant).unwrap();
    // The rules, the symbols, and whether a matrix holds them when they are not the puzzle's own.
    let kinds = [
        (sized(2, 2), "1-4", true),
        (sized(2, 3), "1-6", true),
        (sized(3, 3), "1-9", true),
        (sized(3, 4), "1-9A-C", true),
        (jigsaw.clone(), "1-4", false),
        (sized(2, 3), "UVWXYZ", false),
        (sized(3, 2), "1-6", false),
        (with(&jigsaw, Variant::Diagonal), "1-4", false),
        (with(&sized(2, 2), Variant::Diagonal), "1-4", false),
        (with(&sized(3, 3), Variant::Windoku), "1-9", false),
    ];
    for (rules, symbols, fits_plain) in kinds {
        let task = Generate::new(Generator::new(&rules, random.below(1000) as u64));
        let symbols: Symbols = symbols.parse().unwrap();
        let blanks = |count| Boards::blank(&rules, 0..count).with_symbols(symbols.clone());
        let Ok(made) = pipeline.map(blanks(3), &task, |made| made.unwrap().puzzle().clone()) else {
            // No grid follows some jigsaws with both diagonals.
            assert!(rules.houses().len() > 3 * rules.shape().side() && rules.shape().side() == 4);
            continue;
        };
        for format in [
            Format::Line,
            Format::Grid,
            Format::Matrix,
            Format::Csv,
            Format::Tsv,
            Format::JsonLines,
            Format::Json,
        ] {
            let (count, mut writer) =
                (1 + random.below(3), Writer::new(Vec::new(), format, task.schema()).unwrap());
            pipeline.run(&mut blanks(count as u64), &task, &mut writer).unwrap();
            let is_whole = writer.losses().is_empty();
            let text = String::from_utf8(writer.finish().unwrap()).unwrap();
            assert!(is_whole || (format == Format::Matrix && !fits_plain), "{text}");
            if is_whole {
                let mut back: Vec<Result<Grid, String>> = Vec::new();
                let reader = Reader::from_bytes(text.as_str(), &ReadOptions::default())
                    .unwrap_or_else(|error| panic!("{error}\n{text}"));
                let read = reader.for_each(|records| {
                    back.extend(
                        records
                            .iter()
                            .map(|record| record.puzzle().map(Grid::into_owned).map_err(String::from)),
                    );
                });
                assert!(
                    read.is_ok() && back == made[..count].iter().cloned().map(Ok).collect::<Vec<_>>(),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn columns_are_in_the_order_of_the_manual_and_no_two_share_a_name() {
    let input = format!("solution,verdict,x,puzzle,x\n{SOLUTION},ok,1,{PUZZLE},2\n");
    assert_eq!(
        write(&input, &Solve::default(), Format::Csv),
        format!(
            "puzzle,verdict,solution,x,input_x,input_solution,input_verdict\n{PUZZLE},unique,{SOLUTION},1,2,{SOLUTION},ok\n"
        )
    );
    let wide = format!("puzzle{}\n{PUZZLE}{}\n", ",x".repeat(3000), ",y".repeat(3000));
    let output = write(&wide, &Convert, Format::Csv);
    assert!(table(&output, Format::Csv)[0].len() == 3003 && output.len() < 4 * wide.len());
}

#[test]
fn an_answer_that_is_a_list_is_shown_as_a_line_and_kept() {
    let solution: Grid = SOLUTION.parse().unwrap();
    let input = json!({"puzzle": PUZZLE, "solution": solution.cells()}).to_string();
    let row = &table(&write(&input, &Convert, Format::JsonLines), Format::JsonLines)[0];
    assert_eq!(
        (row["solution"].as_str(), &row["input_solution"]),
        (SOLUTION, &json!(solution.cells()).to_string())
    );
}

#[test]
fn the_text_of_a_malformed_puzzle_is_kept() {
    let input = format!("id,puzzle\n1,{PUZZLE}\n2,{}\n3,{PUZZLE}\n", &PUZZLE[1..]);
    let rows = table(&write(&input, &Only::new([Verdict::Malformed]), Format::Csv), Format::Csv);
    assert_eq!((rows.len(), &rows[0]["id"][..], &rows[0]["puzzle"][..]), (1, "2", &PUZZLE[1..]));
}

#[test]
fn same_copies_the_input_less_the_records_that_are_dropped() {
    let (mut random, puzzles, blank) = (Random::new(8), bundled("easy.txt", 2000), "0".repeat(81));
    let as_grid =
        |puzzle: &str| (0..9).map(|row| format!("{}\n", &puzzle[9 * row..][..9])).collect::<String>();
    // What opens the file, a record, what parts two records, and what closes the file.
    type Layout<'a> = (&'a str, &'a dyn Fn(&str) -> String, &'a str, &'a str);
    let layouts: [Layout; 5] = [
        ("# a comment\n", &|puzzle| format!("{puzzle}  rated 1.2\n"), "", "# the end\n"),
        ("id;puzzle\r\n", &|puzzle| format!("\"a\r\nb\";{puzzle}\r\n"), "", ""),
        ("", &|puzzle| format!("{{ \"puzzle\": \"{puzzle}\", \"n\": 1.50 }}\n"), "", ""),
        ("[", &|puzzle| format!("{{\"puzzle\": \"{puzzle}\"}}"), ", ", "]\n"),
        ("", &as_grid, "\n", ""),
    ];
    for (opening, record, joint, closing) in layouts {
        for (count, dropped_first) in [(3, 1), (40, 0), (9000, 4000)] {
            let pick = |place: usize| {
                if place < dropped_first || (place + 1 < count && random.below(3) == 0) {
                    &blank
                } else {
                    &puzzles[place % 2000]
                }
            };
            let all: Vec<&String> = (0..count).map(pick).collect();
            let file = |keeps_all: bool| {
                let kept =
                    all.iter().filter(|&&puzzle| keeps_all || *puzzle != blank).map(|puzzle| record(puzzle));
                format!("{opening}{}{closing}", kept.collect::<Vec<_>>().join(joint))
            };
            let copy = write(&file(true), &Only::new([Verdict::Unique]), Format::Same);
            assert!(copy == file(false), "{count} of {:?} gave {:.600}", record(PUZZLE), copy);
        }
    }
}

#[test]
fn same_joins_only_inputs_that_make_one_file() {
    let other = &bundled("easy.txt", 1)[0];
    let join = |inputs: [String; 2]| {
        try_write(&inputs.each_ref().map(String::as_str), &Distinct::default(), Format::Same)
    };
    let first = format!("id,puzzle\n1,{PUZZLE}");
    assert_eq!(
        join([first.clone(), format!("id,puzzle\n2,{PUZZLE}\n3,{other}\n")]),
        Ok(format!("{first}\n3,{other}\n"))
    );
    assert_eq!(join([PUZZLE.into(), format!("{other}\n")]), Ok(format!("{PUZZLE}\n{other}\n")));
    for inputs in [
        [first.clone(), format!("puzzle,id\n{other},2\n")],
        [first, other.clone()],
        [format!("[\n\"{PUZZLE}\"\n]"), format!("[\n\"{other}\"\n]")],
    ] {
        assert_eq!(join(inputs), Err(WriteError::NotJoinable));
    }
}
