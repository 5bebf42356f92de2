//! Problems that no plain search settles: learning and bounds must.

use xdoku_base::random::Random;
use xdoku_cover::{Builder, End, Method, Problem, Search, Threads};

use crate::problems::{colourings, count, number, text};

/// A random graph with too many edges for three colours, though no small part of it shows that.
fn uncolourable() -> Problem {
    let mut random = Random::new(1, 0);
    let edges = std::iter::repeat_with(|| (random.below(300), random.below(300)));
    colourings(300, &edges.filter(|(a, b)| a != b).take(740).collect::<Vec<_>>(), 3)
}

/// Pigeons that each have their own choice of too few holes.
fn pigeons(holes: usize) -> Problem {
    let mut random = Random::new(1, 0);
    let mut builder = Builder::new();
    (0..=holes).for_each(|pigeon| builder.primary((0, pigeon)).unwrap());
    (0..holes).for_each(|hole| builder.secondary((1, hole)).unwrap());
    for place in (0..holes * (holes + 1)).filter(|_| random.below(2) == 0) {
        builder.option([(0, place / holes), (1, place % holes)]).unwrap();
    }
    builder.build()
}

/// Thirty items that each need three options. Every option has three of them, and at most 29 may be chosen.
fn overbooked() -> Problem {
    let mut random = Random::new(1, 0);
    let items = (0..30).map(|item| format!("3|{item} ")).collect::<String>() + "0:29|all";
    let option = |_| random.order(30)[..3].iter().map(|item| format!("{item} ")).collect::<String>() + "all";
    text([items].into_iter().chain((0..300).map(option)))
}

/// Two of each number k up to n in a row, with k others between them. A parity forbids it unless n is 0 or 3 modulo 4.
fn langford(n: usize) -> Problem {
    let items = (1..=n).map(|k| format!("d{k} {} {} ", 2 * k - 2, 2 * k - 1)).collect();
    let options =
        (1..=n).flat_map(|k| (0..2 * n - k - 1).map(move |place| format!("d{k} {place} {}", place + k + 1)));
    text([items].into_iter().chain(options))
}

#[test]
fn every_question_gets_the_proof_that_there_is_no_solution() {
    let threads = &Threads::new(2);
    for (problem, method) in [
        (uncolourable(), "clause learning"),
        (pigeons(40), "a counting bound"),
        (overbooked(), "a linear bound"),
        (langford(30), "remainders"),
    ] {
        let search = Search::new(&problem);
        let Ok(listing) = search.for_each(threads, |_| Ok::<_, std::convert::Infallible>(()));
        let sample = search.sample(1, threads, |_| Err(())).unwrap();
        let methods = search.tally(&Threads::new(1)).methods();
        assert!(methods.contains(method), "{methods} for {method}");
        for tally in
            [search.tally(threads), search.any(threads).1, listing, sample, search.cheapest(threads).tally]
        {
            assert_eq!((number(&tally), tally.end()), (0, End::Exhausted), "{method}");
        }
    }
    assert_eq!(number(&Search::new(&pigeons(40)).share(1, 3).tally(threads)), 0);
}

#[test]
fn a_shortage_names_only_the_items_at_fault() {
    let shortage = pigeons(40).shortage().unwrap();
    assert_eq!((shortage.needy.len(), shortage.scarce.len()), (41, 40));
    let problem = text(
        ["z 3|a 2|b 0:2|x 0:2|y", "z", "a x", "a x", "a y", "a y", "b x", "b y", "b y"].map(String::from),
    );
    let sentence = problem.shortage().unwrap().describe(&|item| ["z", "a", "b", "x", "y"][item].into());
    assert_eq!(
        sentence,
        "the 2 items a, b need 5 options, but have options only among the 2 items x, y, which allow 4"
    );
}

#[test]
fn the_first_solutions_that_learning_finds_are_those_of_the_search() {
    // The first option of the item z leaves a graph to be coloured, which can't be. The others need no graph.
    let graph = uncolourable().to_string();
    let (items, options) = graph.split_once('\n').unwrap();
    let vertices = items.split_once('|').unwrap().0;
    let problem = text([format!("z {items}\nz\n{options}z {vertices}\nz {vertices}\nz {vertices}")]);
    for threads in [1, 3] {
        let mut listed = Vec::new();
        let keep = |solution: Option<&[usize]>| {
            listed.extend(solution.map(Vec::from));
            Ok::<_, ()>(())
        };
        let tally = Search::new(&problem).with_limit(Some(2)).for_each(&Threads::new(threads), keep).unwrap();
        assert_eq!(listed, [[901], [902]]);
        assert!(threads > 1 || tally.methods().contains("clause learning"), "{tally:?}");
    }
}

#[test]
fn large_bounds_are_encoded_exactly() {
    // Bounds near 70 are past the size from which the literals are sorted.
    for (bounds, expected) in [("69", 70), ("69:*", 71), ("71", 0), ("0:1", 71)] {
        let problem = text([format!("{bounds}|a")].into_iter().chain(vec!["a".to_owned(); 70]));
        assert_eq!(count(&Search::new(&problem).with_method(Method::Sat), 1), expected, "{bounds}");
    }
}

#[test]
fn the_clauses_have_a_model_for_just_the_solutions() {
    let problem = text(["a 1:2|b | x", "a x:1", "a b", "b x:1", "b x:2", "x"].map(String::from));
    let mut cnf = Vec::new();
    problem.write_cnf(&mut cnf).unwrap();
    let cnf = String::from_utf8(cnf).unwrap();
    let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<i32>>();
    let lines: Vec<Vec<i32>> = cnf.lines().skip(1).map(numbers).collect();
    let (header, clauses) = lines.split_first().unwrap();
    assert_eq!(header[1] as usize, clauses.len());
    let holds =
        |model: u32, &literal: &i32| literal != 0 && (model >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
    let is_model =
        |&model: &u32| clauses.iter().all(|clause| clause.iter().any(|literal| holds(model, literal)));
    let chosen = |model: u32| (0..5).filter(|option| model >> option & 1 == 1).collect::<Vec<usize>>();
    let models: std::collections::BTreeSet<_> = (0..1 << header[0]).filter(is_model).map(chosen).collect();
    assert_eq!(Vec::from_iter(models), crate::problems::brute_force(&problem));
}
