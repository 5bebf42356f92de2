//! The bit-sliced search on boards that are not classic, at every SIMD level, against dancing links.

use crate::common::*;

fn jigsaw(side: usize, map: &str) -> Rules {
    Rules::new(Shape::with_side(side).unwrap()).with_regions(map.as_bytes()).unwrap()
}

fn engines() -> Vec<(String, Engine)> {
    let sliced =
        tunings().map(|tuning| (tuning.simd().to_string(), Engine::new(Strategy::Sliced.solver(tuning))));
    sliced.chain([("auto".into(), Engine::default())]).collect()
}

#[test]
fn every_kind_of_crossing_gives_the_answers_of_dancing_links() {
    let with = |rules: Rules, variant| rules.with_variant(variant).unwrap();
    let nine = "111122333111222333114222233444455563444556666745555669777888669777888999778889999";
    let mut engines = engines();
    for (rules, count, percent) in [
        (plain(2, 2), 600, 0),
        (with(plain(2, 2), Variant::Windoku), 100, 0),
        (plain(5, 1), 100, 20),
        (with(plain(1, 5), Variant::Diagonal), 100, 10),
        (plain(2, 3), 600, 10),
        (with(plain(3, 2), Variant::Diagonal), 100, 10),
        (jigsaw(6, "AAABBBAACBBBACCCDDECCDDDEEEFFDEEFFFF"), 100, 10),
        (plain(2, 4), 100, 25),
        (with(plain(3, 3), Variant::Diagonal), 150, 20),
        (with(plain(3, 3), Variant::Windoku), 150, 20),
        (jigsaw(9, nine), 100, 22),
        (plain(2, 5), 70, 35),
        (plain(3, 4), 70, 40),
        (plain(4, 3), 70, 40),
        (plain(3, 5), 70, 48),
        (plain(4, 4), 70, 48),
        (plain(5, 5), 50, 62),
    ] {
        let puzzles = parts_of_grids(&rules, count, percent, 2);
        for goal in [Goal::WITNESS, Goal::count(12), Goal::list(3)] {
            let expected = outcomes(&mut Engine::from(Strategy::Dlx), &puzzles, goal);
            for verdict in [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable] {
                assert!(
                    expected.iter().any(|found| found.0 == verdict),
                    "no {verdict} among {:?}",
                    rules.shape()
                );
            }
            for (name, engine) in &mut engines {
                for (index, found) in outcomes(engine, &puzzles, goal).into_iter().enumerate() {
                    let puzzle = puzzles.get(index);
                    // Where dancing links stalls, `auto` goes on with clause learning, which meets other solutions first.
                    if name == "auto" && goal == Goal::list(3) && found.1 == 3 && found != expected[index] {
                        assert_eq!(expected[index].1, 3, "{puzzle}");
                        assert!(found.2.iter().all(|solution| solution.is_solution_of(&puzzle)), "{puzzle}");
                        assert_eq!(outcomes(engine, &Grids::from(&puzzle), goal), [found], "{puzzle}");
                        continue;
                    }
                    assert!(found == expected[index], "{name}, {goal:?}: {puzzle}");
                }
            }
        }
    }
}

#[test]
fn the_hidden_windows_of_a_large_windoku_lose_no_solution() {
    let rules = plain(4, 4).with_variant(Variant::Windoku).unwrap();
    // Each row shifts the one above by four places, and by one more after every fourth.
    let regular = |cell: usize| ((cell / 16 * 4 + cell / 64 + cell % 16) % 16) as u8 + 1;
    let start: Vec<u8> = (0..256).map(|cell| if cell < 32 { regular(cell) } else { 0 }).collect();
    let mut reference = Engine::from(Strategy::Sat);
    let solution =
        reference.answer(&Grid::new(&rules, &start).unwrap(), Goal::ANY).solution().unwrap().into_owned();
    let mut random = Random::new(2, 0);
    let puzzles = Grids::from_iter((0..20).map(|_| {
        let mut board = solution.clone();
        (0..256).filter(|_| random.below(2) == 0).for_each(|cell| board.set(cell / 16, cell % 16, 0));
        board
    }));
    let expected = outcomes(&mut Engine::from(Strategy::Dlx), &puzzles, Goal::count(50));
    assert!(expected.iter().all(|found| found.1 > 0));
    for (name, mut engine) in engines() {
        assert!(outcomes(&mut engine, &puzzles, Goal::count(50)) == expected, "{name}");
    }
}

#[test]
fn one_board_with_many_solutions_is_counted() {
    // The 28,200,960 grids of 6×6 share out evenly among the 720 first rows.
    let start: Grid = "1234564.....2.....3.....5.....6.....".parse().unwrap();
    let mut first_row = start.clone();
    (1..6).for_each(|row| first_row.set(row, 0, 0));
    for (name, mut engine) in engines() {
        assert_eq!(engine.answer(&first_row, Goal::count(u64::MAX)).count(), 28_200_960 / 720, "{name}");
        let few = Engine::from(Strategy::Dlx).answer(&start, Goal::count(u64::MAX)).count();
        assert_eq!(engine.answer(&start, Goal::count(u64::MAX)).count(), few, "{name}");
    }
}

#[test]
fn puzzles_that_follow_a_run_of_loose_ones_lose_no_branch() {
    // Loose puzzles make the search dive, and leave second children unsettled.
    let loose = bundled("medium.txt", 1000).into_iter().map(|line| line.replacen(char::is_numeric, ".", 5));
    let mut lines: Vec<String> = loose.cycle().take(8000).collect();
    for (place, line) in bundled("hard.txt", 100).into_iter().enumerate() {
        lines[4000 + 40 * place] = line;
    }
    let puzzles = parsed(&lines);
    for (name, mut engine) in engines() {
        for (index, answer) in engine.run(&puzzles, Goal::UNIQUE).iter().enumerate() {
            let is_hard = index >= 4000 && index % 40 == 0;
            assert_eq!(answer.verdict(), if is_hard { Verdict::Unique } else { Verdict::Multiple }, "{name}");
        }
    }
}

#[test]
fn the_lanes_find_the_smallest_of_several_solutions() {
    let diagonal = plain(3, 3).with_variant(Variant::Diagonal).unwrap();
    // The emptiest boards go deeper than a rank has bits, and are left to scalar code.
    for (rules, percent) in [(plain(3, 3), 5), (plain(3, 3), 25), (plain(2, 3), 10), (diagonal, 15)] {
        let puzzles = parts_of_grids(&rules, 400, percent, 2);
        let mut scalar = Engine::default();
        let alone = |puzzle| outcomes(&mut scalar, &Grids::from(&puzzle), Goal::SOLVE);
        let expected: Vec<_> = puzzles.iter().flat_map(alone).collect();
        assert!(expected.iter().filter(|found| found.0 == Verdict::Multiple).count() > 200);
        for (name, mut engine) in engines() {
            assert!(outcomes(&mut engine, &puzzles, Goal::SOLVE) == expected, "{name}, {:?}", rules.shape());
        }
    }
}
