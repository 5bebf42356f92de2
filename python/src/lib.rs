//! The native part of the Python package. It runs the library's tasks over plain arrays, lists and files, and gives
//! plain columns back. The Python side knows the containers.

mod block;
mod booklet;
mod column;
mod cover;
mod datasets;
mod errors;
mod gather;
mod gathered;
mod input;
mod job;
mod options;
mod questions;
mod quick;
mod rows;
mod runner;
mod small_board;
mod source;
mod stream;
mod warnings;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        booklet::booklet,
        column::codes,
        cover::CoverProblem,
        datasets::{accuracy, audit, distinct, neighbours},
        errors::NoPuzzlesError,
        input::{count_records, is_data_name},
        job::Answers,
        options::board,
        options::layout_of,
        questions::{ask, clue_kinds, generate, plan_columns, questions},
        quick::ask_quickly,
        rows::is_one_board,
    };

    #[pymodule_export]
    const TABLE_PREFIX: usize = xdoku_files::Plan::TABLE_PREFIX;
}
