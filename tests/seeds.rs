//! A seed gives the puzzles that it gave in the first release, however they are now found.

use crate::common::*;

fn fnv(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn every_kind_of_puzzle_keeps_its_seeds() {
    let cases: Vec<&str> = include_str!("seeds.tsv").lines().filter(|line| !line.starts_with('#')).collect();
    assert!(cases.len() > 10);
    for case in cases {
        let [flags, count, hash] = case.split('\t').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let arguments =
            ["generate", "-q", "-j", "1", "--seed", "7", "-n", count].into_iter().chain(flags.split(' '));
        let made = xdoku(&arguments.collect::<Vec<_>>(), "").stdout;
        assert_eq!(format!("{:016x}", fnv(&made)), hash, "{flags}");
    }
}
