//! The parser, each strategy and the driver, on the bundled data. Compare figures within one run only.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use xdoku::cover::{Method, Search, TextProblem, Threads};
use xdoku::format::{ReadOptions, Reader, Records};
use xdoku::make::Generator;
use xdoku::pipeline::Pipeline;
use xdoku::task::Unique;
use xdoku::{Engine, Goal, Grid, Grids, Rules, Strategy};
use xdoku_sudoku::make::canonical;
use xdoku_sudoku::notation::draw::draw_matrix;

const EASY: &str = include_str!("../data/easy.txt");
const HARD: &str = include_str!("../data/hard.txt");

fn main() {
    divan::main();
}

fn grids(text: &str, count: usize) -> Grids {
    let mut grids = Grids::new(&Rules::classic());
    text.lines().take(count).for_each(|line| grids.push(&line.parse().unwrap()));
    grids
}

#[divan::bench(args = ["line", "csv", "grid", "jsonl"], max_time = 1)]
fn parser(bencher: Bencher, layout: &str) {
    let record = |line: &str| match layout {
        "line" => format!("{line}\n").into_bytes(),
        "csv" => format!("7,{line},1.5\n").into_bytes(),
        "jsonl" => format!("{{\"id\":7,\"puzzle\":\"{line}\"}}\n").into_bytes(),
        _ => {
            let mut text = vec![b'\n'];
            draw_matrix(&mut text, &line.parse::<Grid>().unwrap());
            text
        }
    };
    let header = if layout == "csv" { "id,puzzle,rating\n" } else { "" };
    let text: Vec<u8> = header.bytes().chain(EASY.repeat(10).lines().flat_map(record)).collect();
    bencher.counter(ItemsCount::new(10 * EASY.lines().count())).with_inputs(|| text.clone()).bench_values(
        |text| {
            let each = |records: &Records| _ = black_box(records.len());
            Reader::from_bytes(text, &ReadOptions::default()).unwrap().for_each(each).unwrap();
        },
    );
}

fn time_strategy(bencher: Bencher, strategy: Strategy, text: &str) {
    let is_batched = matches!(strategy, Strategy::Auto | Strategy::Sliced);
    let (puzzles, mut engine) =
        (grids(text, if is_batched { usize::MAX } else { 20 }), Engine::from(strategy));
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench_local(|| engine.run(&puzzles, Goal::UNIQUE).get(0).count());
}

#[divan::bench(args = Strategy::ALL.iter().copied(), max_time = 1)]
fn strategy_easy(bencher: Bencher, strategy: Strategy) {
    time_strategy(bencher, strategy, EASY);
}

#[divan::bench(args = Strategy::ALL.iter().copied(), max_time = 1)]
fn strategy_hard(bencher: Bencher, strategy: Strategy) {
    time_strategy(bencher, strategy, HARD);
}

#[divan::bench(args = [1, 2], max_time = 1)]
fn driver(bencher: Bencher, threads: usize) {
    let text = HARD.repeat(25);
    let pipeline = Pipeline::default().with_threads(threads);
    bencher.counter(ItemsCount::new(text.lines().count())).with_inputs(|| text.clone()).bench_local_values(
        |text| {
            let mut reader = Reader::from_bytes(text, &ReadOptions::default()).unwrap();
            pipeline.run(&mut reader, &Unique::default(), &mut ()).unwrap()
        },
    );
}

#[divan::bench(max_time = 1)]
fn generate(bencher: Bencher) {
    let (generator, mut engine) = (Generator::new(&Rules::classic(), 1), Engine::default());
    bencher
        .counter(ItemsCount::new(4096usize))
        .bench_local(|| generator.generate(&mut engine, 0..4096).unwrap());
}

#[divan::bench(max_time = 1)]
fn canonical_form(bencher: Bencher) {
    let puzzles = grids(HARD, usize::MAX);
    bencher
        .counter(ItemsCount::new(puzzles.len()))
        .bench(|| puzzles.iter().filter(|puzzle| canonical(puzzle).is_ok()).count());
}

#[divan::bench(args = [Method::Auto, Method::Dlx], max_time = 1)]
fn cover(bencher: Bencher, method: Method) {
    let text = TextProblem::parse(include_bytes!("../data/queens-8.dlx")).unwrap();
    bencher.bench(|| Search::new(text.problem()).with_method(method).tally(&Threads::new(1)));
}
