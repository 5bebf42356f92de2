//! `xdoku validate`

use xdoku::Engine;
use xdoku::format::Batch;

use crate::Status;
use crate::args::BatchArgs;
use crate::job::{Job, Page, Stage, describe_clash};
use crate::printer::Value;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  xdoku validate board.txt
  xdoku validate sudoku.csv --column solution")]
pub struct Validate {
    #[command(flatten)]
    pub batch: BatchArgs,
}

impl Job for Validate {
    type Later = ();

    fn results(&self) -> &'static [&'static str] {
        &["clash"]
    }

    fn answer(&self, batch: &Batch, _: &mut Engine, page: &mut Page<()>, stage: &Stage) {
        let printer = stage.printer;
        page.each(batch, printer, |page, record, index| {
            let puzzle = batch.puzzles().get(index);
            let clash = if puzzle.is_valid() { None } else { puzzle.clash() };
            match &clash {
                None => printer.verdict(&mut page.bytes, &record.into(), "valid"),
                Some(clash) if printer.format.has_fields() => {
                    printer.row(
                        &mut page.bytes,
                        &record.into(),
                        "invalid",
                        None,
                        [Value::Own(clash.to_string().into())],
                    );
                }
                Some(clash) => printer.text(&mut page.bytes, &format!("invalid: {clash}")),
            }
            page.count(if clash.is_some() { "invalid" } else { "valid" }, clash.is_none());
            // The clash is in the output already. A message is for when there is more to say, or a reason to stop.
            if clash.is_some() && (self.batch.fail_fast || puzzle.fitting_shape().is_some()) {
                page.note(record, describe_clash(&puzzle).unwrap_or_default(), Status::Negative);
            }
        });
    }
}
