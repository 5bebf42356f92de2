//! `xdoku cover`

mod cheapest;
mod listing;

use std::io::{Cursor, Read, Write};
use std::num::{NonZeroU64, NonZeroU128};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use listing::Listing;
use xdoku::Strategy;
use xdoku::cover::{
    Cheapest, Count, End, ItemChoice, Method, Search, Tally, TextProblem, Threads, TooSymmetric,
};
use xdoku::format::read_problem;
use xdoku::format::write::Format;
use xdoku::pipeline::Shard;
use xdoku_files::ProblemFormat;

use crate::args::{SearchArgs, one_of, random_seed, seconds};
use crate::extension::check_plain;
use crate::input::Input;
use crate::output::Output;
use crate::report::{Report, say};
use crate::signals::LastWords;
use crate::status::Status;

/// More than the library reads, so that it is the one to refuse.
const MOST_BYTES: u64 = 257 << 20;
const MOST_NAMED: usize = 5;

#[derive(clap::Args)]
#[command(mut_arg("strategy", |arg| arg.value_parser(strategy())), after_help = "\
Examples:
  xdoku cover queens.dlx --count
  xdoku cover pentominoes.dlx --any --format text
  xdoku cover matrix.csv --sample 10 --seed 1 --format numbers
  xdoku cover roster.dlx --cheapest --timeout 60
  xdoku cover soma.dlx --count --distinct
  xdoku cover huge.dlx --estimate
  xdoku cover huge.dlx --count --shard 3/64
  xdoku convert board.txt --format dlx | xdoku cover --format numbers")]
pub struct Cover {
    /// The problem, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print only the number of solutions; >=N if the limit is reached
    #[arg(long, group = "question")]
    count: bool,
    /// Print one solution, as soon as possible; timeout if time runs out
    #[arg(long, group = "question", conflicts_with_all = ["limit", "shard"])]
    any: bool,
    /// Print this many solutions, each drawn uniformly
    #[arg(long, value_name = "N", group = "question", conflicts_with_all = ["limit", "shard"])]
    sample: Option<NonZeroU64>,
    /// Print the solution of least cost, or with --limit the cheapest few; the best so far if time runs out
    #[arg(long, group = "question", conflicts_with = "shard")]
    cheapest: bool,
    /// List or count one solution of each class under the problem's symmetries
    #[arg(long, conflicts_with_all = ["any", "sample", "cheapest", "estimate", "shard"])]
    distinct: bool,
    /// Estimate the solutions, nodes and seconds of a count, each with its error; a --timeout lets it take over a second
    #[arg(long, group = "question", conflicts_with_all = ["limit", "shard"])]
    estimate: bool,
    /// For --any, --sample and --estimate [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Count or list only this share of the search, from 1/N to N/N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How the problem is written [default: recognised from the content]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(ProblemFormat::ALL.iter().map(|&format| (format.name(), format))))]
    input_format: Option<ProblemFormat>,
    /// Stop at this many solutions
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroU128>,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Report the method, nodes and updates on standard error
    #[arg(long)]
    stats: bool,
    /// The most memory for remembering subproblems, and for a sweep; 0 turns that off
    #[arg(long, value_name = "MIB", default_value_t = Search::DEFAULT_MEMO_BYTES >> 20)]
    memo: usize,
    /// [default: what the extension of -o says, else line]
    #[arg(long)]
    format: Option<Listing>,
    /// Write here, replacing the file only when the run completes; .gz and .zst compress
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// No progress bar and no summary
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    search: SearchArgs,
}

/// The other strategies are parsed, to be refused in words, but not shown.
fn strategy() -> impl TypedValueParser<Value = Strategy> {
    let value =
        |strategy: &Strategy| PossibleValue::new(strategy.name()).hide(strategy.cover_method().is_none());
    PossibleValuesParser::new(Strategy::ALL.iter().map(value)).try_map(|name| name.parse::<Strategy>())
}

impl Cover {
    pub fn run(&self) -> Result<Status> {
        let method = self.method()?;
        let input = Input::new(&self.file);
        let pipeline = self.search.pipeline()?;
        let listing = self.listing()?;
        let (text, time_left) = self.read(&input)?;
        let mut output = Output::new(self.output.as_deref())?;
        let Some(text) = text else {
            say(format_args!("{}: timeout while reading the problem", input.name));
            return self.time_out(&Count::default(), listing, output);
        };
        if listing == Listing::Cnf {
            text.problem().write_cnf(&mut output)?;
            return output.finish().map(|()| Status::Positive);
        }
        let is_listing = !self.has_question();
        let mut report =
            Report::new(self.quiet, output.is_terminal() && (is_listing || self.sample.is_some()));
        warn(&text, &input.name, &mut report);

        let report = Mutex::new(report);
        let last_words = (!is_listing).then(LastWords::new);
        let watcher = |done: f64| {
            let mut report = report.lock().unwrap_or_else(PoisonError::into_inner);
            let (share, words) = if self.any {
                (None, "looking for a solution")
            } else if self.cheapest {
                (None, "looking for the cheapest")
            } else {
                (Some(done), "of the search")
            };
            report.progress(share, || words.into());
            !last_words.as_ref().is_some_and(LastWords::has_come)
        };
        let is_random = self.any || self.sample.is_some() || self.estimate;
        let search = Search::new(text.problem())
            .with_method(method)
            .with_item_choice(self.search.item_choice)
            .with_simd(self.search.tuning()?.simd())
            .with_limit(self.limit.map(Into::into))
            .with_timeout(time_left)
            .with_memo_bytes(self.memo.saturating_mul(1 << 20))
            .with_seed(self.seed.unwrap_or_else(|| random_seed(self.quiet || !is_random)))
            .with_watcher(&watcher);
        let close = |summary: &dyn Fn(f64) -> Option<String>| {
            std::mem::replace(
                &mut *report.lock().unwrap_or_else(PoisonError::into_inner),
                Report::new(true, true),
            )
            .close(summary);
        };
        if self.estimate {
            let estimate = search.estimate(pipeline.threads());
            close(&|_| None);
            drop(last_words);
            let estimate =
                estimate.with_context(|| format!("{}: timeout before any estimate", input.name))?;
            output.write_all(listing.estimate(estimate).as_bytes())?;
            return output.finish().map(|()| Status::Positive);
        }
        if self.cheapest {
            let search = match text.costs() {
                Some(costs) => search.with_costs(costs).with_context(|| input.name.clone())?,
                None => search,
            };
            let cheapest = search.cheapest(pipeline.threads());
            close(&|_| None);
            return self.write_cheapest(&cheapest, &text, &input.name, listing, output);
        }

        let tally = self.ask(&search, &text, listing, pipeline.threads(), &mut output);
        let tally = tally.map_err(|error| match error.is::<TooSymmetric>() {
            true => error.context(input.name.clone()),
            false => error,
        })?;
        let count = tally.count();
        let end = tally.end();
        let bound = if end == End::Exhausted { "" } else { "at least " };
        let plural = if count.to_u128() == Some(1) { "" } else { "s" };
        close(&|seconds| {
            (end != End::Cancelled).then(|| format!("{bound}{count} solution{plural}; {seconds:.3} s"))
        });
        self.tell(&tally, &text, &input.name);
        if self.shard.is_some() && !self.quiet {
            say(format_args!("cut {}: shards add up only if this is the same in all", search.cut_identity()));
        }
        drop(last_words);
        if end == End::Timeout {
            return self.time_out(count, listing, output);
        }
        if self.count {
            output.write_all(listing.count(count, end).as_bytes())?;
        }
        output.finish()?;
        // An empty share is no failure, and a scheduler would take it for one.
        Ok(Status::of(count.to_u128() != Some(0) || self.shard.is_some()))
    }

    fn has_question(&self) -> bool {
        self.count || self.estimate || self.any || self.cheapest || self.sample.is_some()
    }

    fn method(&self) -> Result<Method> {
        let Some(method) = self.search.strategy.cover_method() else {
            bail!("the strategy {} solves only Sudoku: use auto, dlx or sat", self.search.strategy);
        };
        let has_choice = self.search.item_choice != ItemChoice::Fewest;
        if self.cheapest && (method != Method::Auto || has_choice) {
            bail!("--cheapest has one method: leave out --strategy and --item-choice");
        }
        if method == Method::Sat
            && (self.sample.is_some() || self.estimate || self.shard.is_some() || has_choice)
        {
            bail!(
                "the strategy sat has no search tree for --sample, --estimate, --shard or --item-choice: use auto or dlx"
            );
        }
        Ok(method)
    }

    fn listing(&self) -> Result<Listing> {
        let by_name = match self.output.as_deref().and_then(Format::of_path) {
            Some(Format::JsonLines) => Some(Listing::Jsonl),
            Some(Format::Cnf) => Some(Listing::Cnf),
            _ => None,
        };
        let listing = self.format.or(by_name);
        check_plain(self.output.as_deref().filter(|_| listing.is_none()))?;
        let asks = self.has_question() || self.distinct || self.limit.is_some() || self.shard.is_some();
        if listing == Some(Listing::Cnf) && asks {
            bail!(
                "the format cnf is the problem and not an answer: leave out the question, --distinct, --limit and --shard"
            );
        }
        Ok(listing.unwrap_or(Listing::Line))
    }

    /// The best covers so far are an answer too, so they are written even if the search was cut short.
    fn write_cheapest(
        &self,
        cheapest: &Cheapest,
        text: &TextProblem,
        file: &str,
        listing: Listing,
        mut output: Output,
    ) -> Result<Status> {
        let is_proved = cheapest.tally.end() == End::Exhausted;
        let is_empty = cheapest.covers.is_empty();
        if is_proved || !is_empty {
            output.write_all(&cheapest::covers(cheapest, text, listing))?;
            output.finish()?;
        } else {
            self.time_out(&Count::default(), listing, output)?;
        }
        if !is_proved {
            say(format_args!("{file}: {}: {}", cause(cheapest.tally.end()), cheapest::summary(cheapest)));
        } else if !self.quiet {
            let unit =
                if text.costs().is_none() { "; the file has no costs, so each option costs 1" } else { "" };
            say(format_args!("{}{unit}", cheapest::summary(cheapest)));
        }
        self.tell(&cheapest.tally, text, file);
        Ok(Status::of(is_proved && !is_empty))
    }

    /// Ends a run whose time ran out. A file is left alone, so that nothing takes it for the answer.
    fn time_out(&self, so_far: &Count, listing: Listing, mut output: Output) -> Result<Status> {
        if let Some(path) = self.output.as_ref().filter(|_| output.replaces().is_some()) {
            say(format_args!("{}: not written, since the run did not finish", path.display()));
            return Ok(Status::Negative);
        }
        if self.count {
            output.write_all(listing.count(so_far, End::Timeout).as_bytes())?;
        } else if self.has_question() && !self.estimate {
            output.write_all(listing.timeout().as_bytes())?;
        }
        output.finish().map(|()| Status::Negative)
    }

    /// The problem, unless the time runs out first, and the time that is left. The clock starts once the bytes are in,
    /// since a pipe's are another program's work.
    fn read(&self, input: &Input) -> Result<(Option<TextProblem>, Option<Duration>)> {
        let mut bytes = Vec::new();
        input.stream()?.take(MOST_BYTES).read_to_end(&mut bytes).with_context(|| input.name.clone())?;
        let started = Instant::now();
        let format = self.input_format;
        let read = move || read_problem(Cursor::new(bytes), format);
        let Some(timeout) = self.timeout else {
            return Ok((Some(read().map_err(|error| input.locate(&error))?), None));
        };
        let (sender, receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || _ = sender.send(read()))?;
        // However short the timeout, a small file is read, so that its faults are told.
        let result = receiver.recv_timeout(timeout.max(Duration::from_millis(200))).ok();
        Ok((
            result.transpose().map_err(|error| input.locate(&error))?,
            Some(timeout.saturating_sub(started.elapsed())),
        ))
    }

    fn ask(
        &self,
        search: &Search,
        text: &TextProblem,
        listing: Listing,
        threads: &Threads,
        output: &mut Output,
    ) -> Result<Tally> {
        let mut bytes = Vec::new();
        let mut write = |solution: Option<&[usize]>| {
            let Some(options) = solution else { return output.flush() };
            bytes.clear();
            listing.solution(&mut bytes, text, options);
            output.write_all(&bytes)
        };
        let share = self.shard.map(|shard| shard.of_search(search));
        Ok(if self.distinct && self.count {
            search.distinct().tally(threads)?
        } else if self.distinct {
            search.distinct().for_each(threads, |solution| write(solution).map_err(anyhow::Error::from))?
        } else if self.count {
            share.map_or_else(|| search.tally(threads), |share| share.tally(threads))
        } else if let Some(draws) = self.sample {
            search.sample(draws.get(), threads, |solution| write(Some(solution)))?
        } else if self.any {
            let (solution, tally) = search.any(threads);
            write(solution.as_deref())?;
            tally
        } else if let Some(share) = share {
            share.for_each(threads, write)?
        } else {
            search.for_each(threads, write)?
        })
    }

    /// Says why there is no solution, how far a search got if it was cut short, and what it cost if that was asked.
    fn tell(&self, tally: &Tally, text: &TextProblem, file: &str) {
        let has_none = tally.end() == End::Exhausted && tally.count().to_u128() == Some(0);
        // An item in no option was named before the search.
        if has_none
            && text.items_in_no_option().is_empty()
            && let Some(shortage) = text.problem().shortage()
        {
            let name = |item| String::from_utf8_lossy(text.item_name(item)).into_owned();
            say(format_args!("{file}: no solution: {}", shortage.describe(&name)));
        }
        if matches!(tally.end(), End::Timeout | End::Cancelled) && !self.cheapest {
            let cause = cause(tally.end());
            say(format_args!("{file}: {cause} after {} solutions", tally.count()));
        }
        if self.stats {
            say(format_args!(
                "{} nodes, {} updates, {} subproblems remembered",
                tally.nodes(),
                tally.updates(),
                tally.remembered()
            ));
            say(format_args!("method: {}", tally.methods()));
        }
    }
}

fn cause(end: End) -> &'static str {
    if end == End::Timeout { "timeout" } else { "interrupted" }
}

fn warn(text: &TextProblem, file: &str, report: &mut Report) {
    for &line in text.idle_lines() {
        report.note(file, line, || "warning: the option has no primary item, and is ignored".into());
    }
    let items = text.items_in_no_option();
    if !items.is_empty() {
        let names: Vec<_> = items.iter().take(MOST_NAMED).map(|name| String::from_utf8_lossy(name)).collect();
        let more = items.len() - names.len();
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let plural = if items.len() > 1 { "s" } else { "" };
        report.say(format_args!("{file}: no option has the item{plural} {}{more}", names.join(", ")));
    }
}
