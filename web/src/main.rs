//! The part of the web page that runs as WebAssembly. It is a small program, which a worker starts anew for each job.
//!
//! | Channel | Carries |
//! |---|---|
//! | The one argument | The request, as JSON |
//! | Standard input | The puzzle, the data set or the problem |
//! | Standard output | A file to download |
//! | Standard error | Messages for the page, as JSON: any number of `progress`, and then `result` or `error` |
//!
//! `page/jobs.ts` has the types of the requests and the messages.

mod cover;
mod data_set;
mod download;
mod edit;
mod failure;
mod generate;
mod host;
mod picture;
mod puzzle;
mod request;

use serde_json::{Value, json};

use failure::Result;
use request::Request;

fn main() {
    std::panic::set_hook(Box::new(|panic| host::send(&json!({ "error": format!("xdoku {panic}") }))));
    xdoku_base::clock::use_host_clock(host::now);
    host::send(&match run() {
        Ok(result) => json!({ "result": result }),
        Err(failure) => json!({ "error": failure.0 }),
    });
}

fn run() -> Result<Value> {
    let request = Request::parse(&host::argument())?;
    match request.text("job") {
        "choices" => Ok(generate::choices()),
        "blank" => edit::blank(&request),
        "edit" => edit::edit(&request),
        "verdict" => puzzle::verdict(&request),
        "solutions" => puzzle::solutions(&request),
        "suggestion" => puzzle::suggestion(&request),
        "candidates" => puzzle::candidates(&request),
        "rating" => puzzle::rating(&request),
        "hint" => puzzle::hint(&request),
        "count" => data_set::count(&request),
        "verdicts" => data_set::verdicts(&request),
        "grades" => data_set::grades(&request),
        "solved" => download::solved(&request),
        "clean" => download::clean(&request),
        "booklet" => download::booklet(&request),
        "countCovers" => cover::count(),
        "listCovers" => cover::list(&request),
        "generate" => generate::generate(&request),
        unknown => Err(format!("no job is named {unknown}").into()),
    }
}
