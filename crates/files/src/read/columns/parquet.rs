//! A Parquet file, a few rows of one row group at a time.

mod delta;
mod file;
mod leaf;
mod pages;
mod scalar;
mod tree;

pub use file::Parquet;
