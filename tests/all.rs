//! The tests of the library and the command, as one program.

mod bench;
mod command;
mod common;
mod containers;
mod corpora;
mod cover_command;
mod cover_files;
mod datasets;
mod docs;
mod flags;
mod help;
mod laws;
mod limits;
mod output;
mod patterns;
mod pipeline;
mod print;
mod rate;
mod reading;
mod refusing;
mod setting;
mod triage;
mod variants;
mod wild;
mod writing;
