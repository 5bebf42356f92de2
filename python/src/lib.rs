//! The native part of the Python package. It takes plain arrays and lists; the Python side knows the containers.

mod arrays;
mod cover;
mod files;
mod question;
mod runner;
mod texts;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{ask_array, generate},
        cover::cover,
        files::{count_records, read_records},
        question::verdict_names,
        runner::Runner,
        texts::ask_texts,
    };
}

fn value_error(error: impl ToString) -> PyErr {
    pyo3::exceptions::PyValueError::new_err(error.to_string())
}
