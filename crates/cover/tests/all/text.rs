//! Knuth's text format.

use xdoku_cover::{CoverError, Search, TextProblem};

#[test]
fn the_text_format_means_what_knuths_does() {
    let count =
        |text: &str| Search::new(TextProblem::parse(text.as_bytes()).unwrap().problem()).solutions().count();
    for (text, expected) in [
        ("| comment\n\na b\r\n  | another\na\tb\na b", 2),
        ("\u{FEFF}a-very-long-name\na-very-long-name", 1),
        ("a |x\na x\nx\n", 1),
        ("a b | x\na x:1\nb x:1\nb x:2\nb x\n", 1),
        ("a b | x\na x::\nb x::\n", 1),
        ("2|a\na\na\na\n", 3),
        ("0:2|a\na\na\n", 4),
        (":1|a\n", 1),
        ("1:*|a 1:*|b\na\nb\na b\n", 5),
        ("a b\na\n", 0),
    ] {
        assert_eq!(count(text), expected, "{text:?}");
    }
    assert_eq!(TextProblem::parse(b"a | x\na\n\nx\n").unwrap().idle_lines(), [4]);
}

#[test]
fn bad_text_is_refused_with_its_line() {
    for (text, line, cause) in [
        ("| only a comment\n", 1, "no line lists the items"),
        ("\na a\n", 2, "a: the item is declared twice"),
        ("a | b | c\n", 1, "a second |"),
        ("a| x\n", 1, "a name can't be empty"),
        ("a | 2|x\n", 1, "a secondary item can't have bounds"),
        ("3:2|a\n", 1, "the upper bound"),
        ("0|a\n", 1, "the upper bound"),
        ("99999999999|a\n", 1, "whole numbers"),
        ("a\na\na b\n", 3, "b: the item is not declared"),
        ("a | x\na x:1 x:1\n", 2, "in the option twice"),
        ("a\na:1\n", 2, "a primary item can't have a colour"),
        ("a | x\na x:\n", 2, "the colour is missing"),
    ] {
        let error = TextProblem::parse(text.as_bytes()).unwrap_err();
        assert_eq!(error.line(), line, "{text:?} gave {error:?}");
        assert!(error.to_string().contains(cause), "{text:?} gave {error:?}");
    }
}

#[test]
fn a_text_that_breaks_a_rule_has_that_as_its_source() {
    let source = |text: &[u8]| {
        let error = TextProblem::parse(text).unwrap_err();
        std::error::Error::source(&error).and_then(|source| source.downcast_ref().cloned())
    };
    assert_eq!(source(b"a a\n"), Some(CoverError::Redeclared));
    assert_eq!(source(b"a | b | c\n"), None);
}
