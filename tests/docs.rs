//! The `console` blocks of the README and the docs are run, and must print what they show.
#![cfg(feature = "cli")]

#[test]
fn examples_print_what_they_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
