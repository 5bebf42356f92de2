//! The command on puzzles with cages, lines and dots of their own: making, minimizing and repairing them.

use crate::common::*;

fn generate(flags: &str) -> Ran {
    let arguments = ["generate", "-q", "--seed=1"].into_iter().chain(flags.split(' '));
    xdoku(&arguments.collect::<Vec<_>>(), "")
}

#[test]
fn new_puzzles_are_the_same_for_any_threads_and_shards() {
    for kind in ["killer", "thermo", "kropki", "arrow"] {
        let flags = format!("-n 6 --size 6 --variant {kind}");
        let whole = generate(&format!("{flags} -j1")).stdout;
        assert_eq!(xdoku(&["minimal"], whole.as_str()).stdout, "minimal\n".repeat(6), "{kind}");
        assert_eq!(generate(&format!("{flags} -j3")).stdout, whole, "{kind}");
        let shards = ["1/2", "2/2"].map(|shard| generate(&format!("{flags} --shard {shard}")).stdout);
        assert_eq!(shards.concat(), whole, "{kind}");
    }
}

#[test]
fn a_killer_keeps_all_its_rules_in_every_format_that_is_read_back() {
    for board in ["--variant killer", "--variant killer,diagonal", "--variant killer --regions random"] {
        let flags = format!("-n 2 --size 6 {board}");
        let lines = generate(&flags).stdout;
        for format in ["csv", "jsonl", "json", "fpuzzles-link"] {
            let made = generate(&format!("{flags} --format {format}"));
            let back = xdoku(&["convert", "--format", "line"], made.stdout.as_str()).stdout;
            let puzzles: Vec<&str> = back.lines().filter_map(|line| line.split_whitespace().next()).collect();
            assert_eq!(puzzles, lines.lines().collect::<Vec<_>>(), "{board} as {format}: {}", made.stderr);
        }
    }
}

#[test]
fn what_does_not_go_with_clues_is_refused_by_name() {
    for (flags, cause) in [
        ("--variant killer,thermo", "not both killer and thermo"),
        ("--variant arrow --size 25", "no arrow puzzles can be made"),
        ("--variant killer --layout samurai --grade easy", "no killer puzzles can be made"),
        ("--variant thermo --pattern 1..4....2......3", "a pattern keeps its own rules"),
        ("--variant killer --size 4 --format npz", "constraints"),
    ] {
        let ran = generate(flags);
        assert_eq!(ran.status, 2, "{flags}");
        assert!(ran.stderr.contains(cause), "{flags}: {}", ran.stderr);
    }
    assert!(xdoku(&["solve", "--variant", "killer", PUZZLE], "").stderr.contains("is for generate"));
}

#[test]
fn minimize_drops_clues_only_when_asked() {
    let dots = generate("--size 6 --variant kropki").stdout;
    assert_eq!(xdoku(&["minimize"], dots.as_str()).stdout, dots);
    let lean = xdoku(&["minimize", "--clues"], dots.as_str()).stdout;
    assert!(lean.matches("Dot").count() < dots.matches("Dot").count(), "{lean}");
    assert_eq!(xdoku(&["unique"], lean.as_str()).stdout, "unique\n");

    // Under this rule a missing dot says something too, so none can just be left out.
    let strict = format!("{}.StrictKropki\n", dots.trim_end());
    assert_eq!(
        xdoku(&["minimize", "--clues"], strict.as_str()).stdout,
        xdoku(&["minimize"], strict.as_str()).stdout
    );
}

#[test]
fn repair_names_the_rules_in_conflict_and_no_others() {
    for (rules, conflict) in [
        (".Cage~3~R1C1~R1C2.Cage~4~R1C3~R1C4.Thermo~R3C1~R4C1", "cage r1c1, cage r1c3"),
        (".Thermo~R2C2~R3C2~R4C2.Cage~5~R1C3~R1C4.~R2C2_3~R4C4_1", "r2c2, thermometer r2c2"),
        (".WhiteDot~R1C1~R1C2.WhiteDot~R3C3~R4C3.~R3C3_1~R4C3_4", "r3c3 r4c3, white dot r3c3-r4c3"),
        (".AntiKnight.Cage~5~R4C3~R4C4.~R1C1_1~R2C3_1", "r1c1 r2c3, anti-knight"),
        (".Cage~5~R4C3~R4C4.~R1C1_1~R1C3_1", "r1c1 r1c3"),
    ] {
        let ran = xdoku(&["repair", &format!(".Shape~4x4{rules}")], "");
        assert_eq!((ran.status, ran.stdout), (1, format!("conflict {conflict}\n")));
    }
    let table = xdoku(&["repair", "--format=csv", "--columns=conflict_rules", ".Cage~2~R1C1~R1C2"], "");
    assert_eq!(table.stdout, "conflict_rules\ncage r1c1\n");
}
