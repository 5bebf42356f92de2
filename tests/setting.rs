//! Pencil marks, repairs and neighbours, each held against brute force on small boards of every kind of rules.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::common::*;
use xdoku::make::{Generator, Symmetry};
use xdoku::pipeline::{Boards, Pipeline, RunError};
use xdoku::task::{Neighbours, PencilMarks, Repair};
use xdoku::{Cell, Engine, Goal, Grid, Grids, Rules, Shape, Strategy, Variant, Verdict};
use xdoku_sudoku::make::best_given;

const DRAFT: &str = ".52.....1.4..2.......7.34..........9.293.851.6..........81.6.......7..8.5.......6";

fn solutions(board: &Grid) -> Vec<Grid<'static>> {
    Engine::from(Strategy::Backtrack)
        .answer(board, Goal::list(1 << 20))
        .solutions()
        .map(Grid::into_owned)
        .collect()
}

fn count(board: &Grid, limit: u64) -> u64 {
    Engine::from(Strategy::Backtrack).answer(board, Goal::count(limit)).count()
}

fn cells(board: &Grid) -> impl Iterator<Item = Cell> + use<> {
    let shape = board.shape();
    (0..shape.area()).map(move |index| shape.cell(index))
}

fn at(board: &Grid, cell: Cell) -> u8 {
    board[(cell.row(), cell.column())]
}

fn givens(board: &Grid) -> Vec<Cell> {
    cells(board).filter(|&cell| at(board, cell) != 0).collect()
}

fn with(board: &Grid, cells: &[Cell], digit: u8) -> Grid<'static> {
    let mut board = board.clone().into_owned();
    cells.iter().for_each(|cell| board.set(cell.row(), cell.column(), digit));
    board
}

fn sized(side: usize) -> Rules {
    Rules::new(Shape::with_side(side).unwrap())
}

fn small_rules() -> Vec<Rules> {
    let cages: Grid = ".Shape~4x4.Cage~5~R1C1~R1C2.Thermo~R3C1~R3C2".parse().unwrap();
    let jigsaw = sized(5).with_regions(b"AAABBAABBBCCCDDCCEDDEEEED").unwrap();
    let six = |variant| sized(6).with_variant(variant).unwrap();
    vec![sized(4), cages.rules().clone(), jigsaw, sized(6), six(Variant::Diagonal), six(Variant::AntiKing)]
}

/// Unique puzzles with up to `most_removed` givens gone. Some have pencil marks, and some a wrong given.
fn drafts(rules: &Rules, number: usize, most_removed: usize, random: &mut Random) -> Grids {
    let full = Engine::default().answer(&Grid::empty(rules), Goal::ANY).solution().unwrap().into_owned();
    let side = rules.shape().side();
    let draft = |index| {
        let dug =
            xdoku_sudoku::make::minimize(&mut Engine::default(), &Grids::from(&full), index as u64, None);
        let mut draft = dug[0].clone().unwrap();
        for _ in 0..random.below(most_removed + 1).min(draft.givens()) {
            draft = with(&draft, &[random.pick(&givens(&draft))], 0);
        }
        for _ in 0..if index % 3 == 1 { side } else { 0 } {
            let (row, column, digit) = (random.below(side), random.below(side), 1 + random.below(side) as u8);
            if digit != full[(row, column)] {
                draft.forbid(row, column, digit);
            }
        }
        if index % 4 == 2 {
            draft.set(random.below(side), random.below(side), 1 + random.below(side) as u8);
        }
        draft
    };
    (0..number).map(draft).collect()
}

#[test]
fn true_marks_are_the_digits_of_the_solutions_and_plain_marks_the_candidates() {
    let mut random = Random::new(1);
    for rules in small_rules().into_iter().chain([Rules::classic(), sized(12)]) {
        let drafts = drafts(&rules, if rules.shape().side() > 9 { 2 } else { 24 }, 2, &mut random);
        for true_only in [false, true] {
            let task = PencilMarks::default().with_true_only(true_only);
            let found = Pipeline::default().map(&drafts, &task, |found| {
                found.map(|marks| cells(&drafts.get(0)).map(|cell| marks.digits(cell)).collect::<Vec<_>>())
            });
            for (draft, found) in drafts.iter().zip(found.unwrap()) {
                let all = solutions(&draft);
                let digits = |cell: Cell| match true_only {
                    true => {
                        Vec::from_iter(all.iter().map(|solution| at(solution, cell)).collect::<BTreeSet<_>>())
                    }
                    false => draft.candidates(cell.row(), cell.column()),
                };
                let why_none = if draft.is_valid() { Verdict::Unsolvable } else { Verdict::Invalid };
                let expected =
                    if all.is_empty() { Err(why_none) } else { Ok(cells(&draft).map(digits).collect()) };
                assert_eq!(found, expected, "{draft}");
            }
        }
    }
}

#[test]
fn true_marks_need_no_listing() {
    for side in [9, 16] {
        let (board, corner) = (Grid::empty(&sized(side)), Cell::new(0, 0));
        let task = PencilMarks::default().with_true_only(true);
        let total = Pipeline::default().map(&Grids::from(&with(&board, &[corner], 1)), &task, |found| {
            cells(&board).map(|cell| found.unwrap().digits(cell).len()).sum::<usize>()
        });
        let peers = 3 * side - 2 * side.isqrt() - 1;
        assert_eq!(total.unwrap(), [side.pow(3) - (side - 1) - peers]);
    }
}

type Mended = (Option<Grid<'static>>, Vec<Cell>, Option<Vec<Cell>>);

fn repaired(pipeline: Pipeline, drafts: &Grids, symmetry: Symmetry) -> Vec<Mended> {
    let mended = pipeline.map(drafts, &Repair::default().with_symmetry(symmetry), |found| {
        let found = found.unwrap();
        (
            found.grid().cloned().map(Grid::into_owned),
            found.added().to_vec(),
            found.conflict().map(<[_]>::to_vec),
        )
    });
    mended.unwrap()
}

#[test]
fn a_repair_is_unique_and_a_conflict_impossible_and_neither_has_a_needless_given() {
    let (mut random, mut conflicts, mut repairs) = (Random::new(2), 0, 0);
    for rules in small_rules().into_iter().chain([Rules::classic(), sized(10)]) {
        let mut drafts = drafts(&rules, if rules.shape().side() > 9 { 3 } else { 12 }, 3, &mut random);
        drafts.extend((rules.shape().side() < 9).then(|| Grid::empty(&rules)));
        let mended = repaired(Pipeline::default(), &drafts, Symmetry::None);
        if rules.shape().side() < 9 {
            let other = Pipeline::default().with_threads(1).with_strategy(Strategy::Backtrack);
            assert_eq!(mended, repaired(other, &drafts, Symmetry::None));
        }
        for (draft, (puzzle, added, conflict)) in drafts.iter().zip(mended) {
            if let Some(conflict) = conflict {
                let others: Vec<Cell> = cells(&draft).filter(|cell| !conflict.contains(cell)).collect();
                let core = with(&draft, &others, 0);
                assert_eq!((count(&core, 1), puzzle, core.givens()), (0, None, conflict.len()), "{draft}");
                assert!(conflict.iter().all(|&cell| count(&with(&core, &[cell], 0), 1) == 1), "{draft}");
                conflicts += 1;
                continue;
            }
            let puzzle = puzzle.unwrap();
            assert_eq!((count(&puzzle, 2), &with(&puzzle, &added, 0)), (1, &draft));
            assert!(added.iter().all(|&cell| count(&with(&puzzle, &[cell], 0), 2) == 2), "{draft}");
            repairs += usize::from(!added.is_empty());
        }
    }
    assert!(conflicts >= 8 && repairs >= 40, "{conflicts} {repairs}");
}

#[test]
fn a_draft_that_lacks_one_given_gets_one_however_many_solutions_it_has() {
    let mut drafts: Grids = Grids::new(&Rules::classic());
    for puzzle in parsed(&bundled("hard.txt", 2)).iter() {
        drafts.extend(givens(&puzzle).iter().map(|&cell| with(&puzzle, &[cell], 0)));
    }
    assert!(
        repaired(Pipeline::default(), &drafts, Symmetry::None).iter().all(|(_, added, _)| added.len() == 1)
    );
    let sparse: Grid = format!("{:.<81}", &DRAFT[..55]).parse().unwrap();
    let (puzzle, added, _) = repaired(Pipeline::default(), &Grids::from(&sparse), Symmetry::None).remove(0);
    let puzzle = puzzle.unwrap();
    assert!(count(&puzzle, 2) == 1 && added.iter().all(|&cell| count(&with(&puzzle, &[cell], 0), 2) == 2));
}

#[test]
fn a_repair_keeps_a_symmetry_and_no_added_pair_is_needless() {
    let mut random = Random::new(3);
    for rules in [sized(6), sized(6).with_variant(Variant::Diagonal).unwrap(), Rules::classic()] {
        let last = rules.shape().side() - 1;
        let pair = |cell: Cell| [cell, Cell::new(last - cell.row(), last - cell.column())];
        let generator = Generator::new(&rules, 4).with_symmetry(Symmetry::Rotate180);
        let mut drafts = Grids::from(&Grid::empty(&rules));
        for made in generator.generate(&mut Engine::default(), 0..4).unwrap() {
            let thinner = with(made.puzzle(), &pair(random.pick(&givens(made.puzzle()))), 0);
            drafts.extend([with(&thinner, &[random.pick(&givens(&thinner))], 0), thinner]);
        }
        for (draft, (puzzle, added, _)) in
            drafts.iter().zip(repaired(Pipeline::default(), &drafts, Symmetry::Rotate180))
        {
            let puzzle = puzzle.unwrap();
            assert_eq!((count(&puzzle, 2), &with(&puzzle, &added, 0)), (1, &draft));
            assert!(givens(&puzzle).iter().all(|&cell| at(&puzzle, pair(cell)[1]) != 0), "{puzzle}");
            let mut pairs = added.iter().map(|&cell| pair(cell)).filter(|pair| added.contains(&pair[1]));
            assert!(pairs.all(|pair| count(&with(&puzzle, &pair, 0), 2) == 2), "{puzzle}");
        }
    }
}

#[test]
fn the_given_that_a_witness_suggests_leaves_fewest_solutions() {
    let (draft, mut engine): (Grid, _) = (DRAFT.parse().unwrap(), Engine::default());
    let two: Vec<Grid> = engine.answer(&draft, Goal::WITNESS).solutions().map(Grid::into_owned).collect();
    let left = |cell| count(&with(&draft, &[cell], at(&two[0], cell)), u64::MAX);
    let fewest = cells(&draft).filter(|&cell| at(&two[0], cell) != at(&two[1], cell)).map(left).min();
    let (cell, is_enough) = best_given(&mut engine, &draft, [&two[0], &two[1]], None).unwrap();
    assert_eq!((fewest, left(cell), is_enough), (Some(75), 75, false));
}

/// Every board that the script of a hunter would write, less the puzzle itself, where it is unique.
fn brute_neighbours(puzzle: &Grid, remove: usize, add: usize) -> BTreeSet<Grid<'static>> {
    let (mut boards, side) = (BTreeSet::from([puzzle.clone().into_owned()]), puzzle.shape().side() as u8);
    for _ in 0..remove {
        boards = boards
            .iter()
            .flat_map(|board| givens(board).into_iter().map(|cell| with(board, &[cell], 0)))
            .collect();
    }
    for _ in 0..add {
        let mut fuller = BTreeSet::new();
        for board in &boards {
            for cell in cells(board).filter(|&cell| at(board, cell) == 0) {
                let digits =
                    (1..=side).filter(|&digit| board.is_valid_placement(cell.row(), cell.column(), digit));
                fuller.extend(digits.map(|digit| with(board, &[cell], digit)));
            }
        }
        boards = fuller;
    }
    let (batch, mut engine) = (boards.iter().map(Grid::borrowed).collect::<Grids>(), Engine::default());
    let mut answers = engine.run(&batch, Goal::UNIQUE).iter();
    boards.retain(|board| answers.next().unwrap().verdict() == Verdict::Unique && board != puzzle);
    boards
}

/// Each puzzle's list.
fn neighbours(pipeline: &Pipeline, puzzles: &Grids, task: &Neighbours) -> Vec<Vec<Grid<'static>>> {
    let mut lists = vec![Vec::new(); puzzles.len()];
    let ran = pipeline.for_each(
        &mut Boards::from(puzzles),
        task,
        |subject, found| (subject.line() as usize - 1, found.unwrap().grid().cloned().map(Grid::into_owned)),
        |(index, puzzle)| {
            lists[index].extend(puzzle);
            Ok::<(), ()>(())
        },
    );
    assert_eq!(ran.unwrap().total(), puzzles.len() as u64);
    lists
}

fn assert_neighbours(puzzles: &Grids, remove: usize, add: usize) -> usize {
    let task = Neighbours::new(remove, add);
    let lists = neighbours(&Pipeline::default().with_threads(3), puzzles, &task);
    assert_eq!(lists, neighbours(&Pipeline::default().with_threads(1), puzzles, &task));
    for (puzzle, list) in puzzles.iter().zip(&lists) {
        let mut sorted = list.clone();
        sorted.sort();
        assert_eq!(
            sorted,
            Vec::from_iter(brute_neighbours(&puzzle, remove, add)),
            "{puzzle} -{remove}+{add}"
        );
    }
    lists.iter().map(Vec::len).sum()
}

#[test]
fn neighbours_are_those_of_brute_force() {
    let mut random = Random::new(4);
    for rules in small_rules() {
        let is_tiny = rules.shape().side() == 4;
        let (puzzles, mut found) = (drafts(&rules, 4, 1, &mut random), 0);
        for (remove, add) in [(0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (0, 2)] {
            found += assert_neighbours(&puzzles, remove, add);
        }
        let deeper: &[_] = if is_tiny { &[(1, 2), (2, 2), (1, 3), (3, 3), (9, 1)] } else { &[(1, 2)] };
        deeper.iter().for_each(|&(remove, add)| {
            found += assert_neighbours(&Grids::from(&puzzles.get(1)), remove, add)
        });
        assert!(found > 100);
    }
}

#[test]
fn neighbours_of_boards_with_many_solutions_are_those_of_brute_force() {
    let mut random = Random::new(5);
    assert!(assert_neighbours(&drafts(&Rules::classic(), 4, 1, &mut random), 1, 1) > 0);
    assert!(assert_neighbours(&Grids::from(&DRAFT.parse::<Grid>().unwrap()), 0, 2) > 0);
    assert!(assert_neighbours(&drafts(&sized(6), 1, 0, &mut random), 2, 2) > 0);
}

#[test]
fn a_search_with_no_end_in_sight_times_out_and_can_be_cancelled() {
    let puzzles = parsed(&[PUZZLE, SOLUTION]);
    let (task, hurried) =
        (Neighbours::new(0, 12), Pipeline::default().with_timeout(Some(Duration::from_millis(200))));
    let sparse = grids([Grid::empty(&Rules::classic()), puzzles.get(1)]);
    let ends = hurried.map(&sparse, &task, |found| found.map(|step| step.grid().is_some())).unwrap();
    assert_eq!(ends[ends.len() - 2..], [Err(Verdict::Timeout), Ok(false)]);

    let flag = Arc::new(AtomicBool::new(false));
    let pipeline = Pipeline::default().with_cancel_flag(Arc::clone(&flag));
    let cancel = |()| {
        flag.store(true, Relaxed);
        Ok::<(), ()>(())
    };
    let ran = pipeline.for_each(&mut Boards::from(&puzzles), &Neighbours::new(4, 4), |_, _| (), cancel);
    assert!(matches!(ran, Err(RunError::Cancelled)));
}

#[cfg(feature = "cli")]
mod command {
    use super::*;

    fn lines(arguments: &[&str], input: &str) -> String {
        let ran = xdoku(&[arguments, &["-q"]].concat(), input);
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.stdout
    }

    #[test]
    fn marks_are_read_back_as_a_line_and_as_a_grid() {
        let mut random = Random::new(6);
        for side in [4, 6, 8, 9] {
            let mut drafts = drafts(&sized(side), 2, 3, &mut random);
            drafts.push(&Grid::empty(&sized(side)));
            for draft in drafts.iter().map(|draft| draft.to_string()) {
                let line = lines(&["marks", "--true"], &draft);
                assert_eq!(line.len(), side.pow(3) + 1);
                assert_eq!(lines(&["marks"], &lines(&["marks", "--true", "--format", "grid"], &draft)), line);
            }
        }
        assert_eq!(lines(&["count"], &lines(&["marks", "--true"], DRAFT)), "3366\n");
    }

    #[test]
    fn bad_records_keep_their_places() {
        let words = |command: &[&str]| {
            let ran = xdoku(command, mixed());
            let word = |line: &str| if line.len() < 81 { line[..7].to_owned() } else { "a board".into() };
            (ran.status, ran.stdout.lines().map(word).collect::<Vec<_>>().join(", "))
        };
        assert_eq!(words(&["marks", "--true"]), (2, "a board, a board, unsolva, invalid, malform".into()));
        assert_eq!(words(&["repair"]), (2, "a board, a board, conflic, conflic, malform".into()));
        let ran = xdoku(&["repair"], format!("99{}", &PUZZLE[2..]));
        assert_eq!((ran.status, ran.stdout.as_str()), (1, "conflict r1c1 r1c2\n"));
        let ran =
            xdoku(&["neighbours", "--remove", "1", "--add", "0"], format!("{PUZZLE}\n{}\n", &PUZZLE[1..]));
        assert!(ran.status == 2 && ran.stdout.ends_with("malformed\n"));
    }

    #[test]
    fn a_bare_symmetry_does_not_swallow_the_input() {
        let expected = lines(&["repair", "--symmetry", "rotate180", DRAFT], "");
        assert_eq!(lines(&["repair", "--symmetry", DRAFT], ""), expected);
        assert_eq!(lines(&["repair", "--symmetry", "-"], DRAFT), expected);
        assert_ne!(lines(&["repair", "--symmetry", "mirror"], DRAFT), expected);
        assert!(xdoku(&["repair", "--symmetry", "rotate45"], DRAFT).stderr.contains("possible values"));
    }

    #[test]
    fn the_filters_of_neighbours_are_those_of_the_other_commands() {
        let puzzles = bundled("medium.txt", 3).join("\n");
        for (remove, add, input) in
            [("1", "1", puzzles.as_str()), ("2", "2", "1..4....2......3\n1..4....2.....2.")]
        {
            let near = |flags: &[&str]| {
                lines(&[&["neighbours", "--remove", remove, "--add", add], flags].concat(), input)
            };
            let all = near(&[]);
            assert_eq!(near(&["--distinct"]), lines(&["convert", "--distinct"], &all));

            let verdicts = xdoku(&["minimal"], all.clone()).stdout;
            let minimal = all.lines().zip(verdicts.lines()).filter(|&(_, verdict)| verdict == "minimal");
            assert_eq!(
                near(&["--minimal"]),
                minimal.map(|(line, _)| format!("{line}\n")).collect::<String>()
            );

            let known = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&known, lines(&["shuffle", "--seed", "1"], all.lines().next().unwrap())).unwrap();
            let against = ["--distinct", "--against", known.path().to_str().unwrap()];
            assert_eq!(near(&against), lines(&[&["convert"], &against[..]].concat(), &all));
            assert!(
                near(&against[1..]).len() < all.len() && near(&against[1..]).len() >= near(&against).len()
            );
        }
    }

    #[test]
    fn a_table_has_each_neighbour_with_its_own_solution() {
        let input = "id,puzzle,solution\n7,1..4....2......3,1234341223414123\n";
        let table = lines(&["neighbours", "--remove", "1", "--add", "1", "--format", "csv"], input);
        assert_eq!(table.lines().next(), Some("puzzle,verdict,solution,id,input_solution,input_puzzle"));
        assert!(table.lines().count() > 5);
        for row in table.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>()) {
            assert_eq!(solutions(&row[0].parse().unwrap()), [row[2].parse::<Grid>().unwrap()]);
            assert_eq!((row[1], row[3], row[5]), ("unique", "7", "1..4....2......3"));
        }
    }

    #[test]
    #[cfg_attr(not(has_shared), ignore = "needs ../shared")]
    fn known_puzzles_with_17_givens_are_found_from_others() {
        let path = shared("corpora/9x9/17-clue.txt");
        let text = std::fs::read_to_string(&path).unwrap();
        let some: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).take(20).collect();
        let near = ["neighbours", "--remove", "1", "--add", "1"];
        assert!(lines(&near, &some.join("\n")).lines().count() > 10);
        assert_eq!(
            lines(&[&near[..], &["--against", path.to_str().unwrap()]].concat(), &some.join("\n")),
            ""
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_marks_of_a_jigsaw_read_back_with_its_map() {
    let jigsaw = xdoku(&["generate", "-q", "--seed", "1", "--regions", "random"], "").stdout;
    let draft = jigsaw.replacen(char::is_numeric, ".", 1);
    let solutions = xdoku(&["count"], draft.clone()).stdout;
    assert_ne!(solutions, "1\n");
    for format in ["line", "grid", "matrix"] {
        let marks = xdoku(&["marks", "--format", format], draft.clone()).stdout;
        assert_eq!(xdoku(&["count"], marks.clone()).stdout, solutions, "{marks}");
    }
    assert!(xdoku(&["marks", "--variant", "diagonal"], ".".repeat(81)).stdout.ends_with("9 diagonal\n"));
}

#[cfg(feature = "cli")]
#[test]
fn a_verdict_among_grids_keeps_its_place() {
    let drafts = format!("{DRAFT}\n{}6{}\n{DRAFT}\n", &DRAFT[..4], &DRAFT[5..]);
    for (command, format) in [("repair", "grid"), ("repair", "matrix"), ("solve", "grid")] {
        let grids = xdoku(&[command, "--format", format], drafts.clone()).stdout;
        assert_eq!(xdoku(&["unique"], grids).stdout, "unique\nmalformed\nunique\n");
    }
    let page = xdoku(&["repair", "--format", "html"], "12....3.........").stdout;
    assert!(page.contains("conflict: r1c1 r1c2 r2c3"));
}
