//! Containers with named columns, which come a block of rows at a time: Parquet, and NumPy's arrays.

#[cfg(feature = "numpy")]
pub mod arrays;
mod block;
#[cfg(feature = "numpy")]
pub mod npy;
#[cfg(feature = "numpy")]
mod npy_header;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod supply;
