//! Runs the `console` examples of the README and the manual. `TRYCMD=overwrite` updates their output.

#![cfg(feature = "cli")]

#[test]
fn the_examples_in_the_docs_are_true() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
