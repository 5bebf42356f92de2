//! What must be known of the inputs before the first byte of output: a shard's share, and a table's columns.

use anyhow::Result;
use xdoku::format::{ReadError, ReadOptions, Reader};
use xdoku::pipeline::Pipeline;
use xdoku_files::write::Columns;

use crate::input::Input;

pub type Opened = Result<Reader, ReadError>;

/// The number of records in each input, which can then be opened again.
///
/// An input that can't be read to its end is an error, since no shard would have a true share.
pub fn count_records(inputs: &mut [Input], options: &ReadOptions) -> Result<Vec<u64>> {
    let count = |input: &mut Input| {
        input.make_repeatable()?;
        input.open(options).and_then(Reader::count).map_err(|error| input.locate(&error))
    };
    inputs.iter_mut().map(count).collect()
}

/// Adds the inputs' fields to `columns`. A file is read through for them, unless its first records show them all.
///
/// Returns, for each input, its reader if that is still at the start and worth keeping. Errors wait for the run,
/// which reports them in their place.
pub fn learn_columns(
    inputs: &[Input],
    options: &ReadOptions,
    pipeline: &Pipeline,
    columns: &mut Columns,
) -> Vec<Option<Opened>> {
    let mut kept: Vec<Option<Opened>> = Vec::new();
    for (place, input) in inputs.iter().enumerate() {
        // Whoever fills a later named pipe may wait for the earlier ones to be read.
        let is_kept = place == 0 || input.is_standard();
        if !is_kept && !input.is_repeatable() {
            kept.push(None);
            continue;
        }
        kept.push(match input.open(options) {
            Ok(mut reader) if input.is_repeatable() && !reader.plan().is_uniform() => {
                _ = pipeline.survey(&mut reader, Some(columns));
                None
            }
            opened => {
                opened
                    .iter()
                    .flat_map(|reader| reader.sample().batches())
                    .for_each(|batch| columns.learn(batch));
                is_kept.then_some(opened)
            }
        });
    }
    kept
}
