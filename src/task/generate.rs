//! New puzzles.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Context, Exclusions, Outcomes, Pace, Puzzles, Task};
use xdoku_base::deadline::Deadline;
use xdoku_files::write::{Column, Finding, Role, Schema, Shown};
use xdoku_sudoku::board::{BoardError, Grid, Shape};
use xdoku_sudoku::make::{Class, Classes, Draw, GenerateError, Generated, Generator};
use xdoku_sudoku::solve::{Engine, Verdict};

/// How many repeats in a row show that there are no new puzzles left. A slow generator gets fewer.
const MAX_REPEATS: u64 = 20_000;
/// A set that came from the same seed bars every puzzle, so the first rounds of replacements are made in step.
const ROUNDS_IN_STEP: u64 = 8;

/// Makes a puzzle for each record, whose number decides which. Its source is
/// [`Boards::blank`](crate::pipeline::Boards::blank) with the generator's rules. A puzzle that takes longer than the
/// pipeline's timeout is [`Verdict::Timeout`].
///
/// ```
/// # use xdoku::{Rules, make::Generator, pipeline::{Boards, Pipeline}, task::Generate};
/// let task = Generate::new(Generator::new(&Rules::classic(), 1));
/// let is_sound = Pipeline::default().map(Boards::blank(&Rules::classic(), 0..3), &task, |made| {
///     made.is_ok_and(|made| made.solution().is_solution_of(made.puzzle()))
/// })?;
/// assert_eq!(is_sound, [true; 3]);
/// # Ok::<(), xdoku::BoardError>(())
/// ```
#[derive(Debug)]
pub struct Generate {
    generator: Generator,
    distinct: bool,
    exclusions: Option<Exclusions>,
    made: Mutex<Made>,
}

/// What later puzzles must differ from.
#[derive(Debug, Default)]
struct Made {
    count: u64,
    classes: Classes,
    grids: HashSet<Grid<'static>>,
}

impl Generate {
    /// Makes puzzles of this kind. If its givens are [spread](Generator::with_spread), no two have the same solution.
    pub fn new(generator: Generator) -> Self {
        Self { generator, distinct: false, exclusions: None, made: Mutex::default() }
    }

    /// Whether a puzzle that is an isomorph of an earlier one is replaced. The run fails if no new one turns up.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Replaces a puzzle that is an isomorph of one in another set, or is on one of its solution grids. The run fails if
    /// no other turns up.
    #[must_use]
    pub fn against(self, exclusions: Exclusions) -> Self {
        Self { exclusions: Some(exclusions), ..self }
    }

    /// Whether each puzzle is independent of those before it, as shards need.
    pub fn allows_shards(&self) -> bool {
        !self.watches_classes() && !self.watches_grids()
    }

    /// A pattern's own cages or lines leave few puzzles to choose from, so chance would repeat them.
    fn watches_classes(&self) -> bool {
        self.distinct || self.generator.rules().has_own_clues()
    }

    /// A plain board from 9×9 up has so many grids that chance never repeats one.
    fn watches_grids(&self) -> bool {
        let rules = self.generator.rules();
        self.generator.is_spread() && (!rules.is_plain() || rules.shape().side() < Shape::CLASSIC.side())
    }

    pub(super) fn generator(&self) -> &Generator {
        &self.generator
    }

    /// The output of new puzzles with these columns.
    pub(super) fn schema_with(&self, columns: &'static [Column]) -> Schema {
        // A puzzle with clues is written as ISS text, which holds its map too.
        let has_new_maps = self.generator.has_random_regions() && !self.generator.has_clues();
        Schema::new(Role::Make, columns).with_new_maps(has_new_maps)
    }

    fn is_excluded(&self, made: &Generated) -> bool {
        self.exclusions.as_ref().is_some_and(|exclusions| exclusions.bars(made))
    }

    /// Remembers a puzzle, unless it repeats an earlier one. The order of the calls decides which is the earlier.
    fn admit(&self, solution: &Grid<'static>, class: Option<Class>) -> bool {
        let mut made = self.made();
        let is_new = !made.grids.contains(solution) && class.is_none_or(|class| made.classes.insert(class));
        if is_new {
            made.grids.extend(self.watches_grids().then(|| solution.clone()));
            made.count += 1;
        }
        is_new
    }

    fn made(&self) -> MutexGuard<'_, Made> {
        self.made.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn most_repeats(&self) -> u64 {
        if self.generator.rules().has_own_clues() || self.generator.has_clues() {
            MAX_REPEATS / 200
        } else if self.generator.is_choosy() {
            MAX_REPEATS / 10
        } else {
            MAX_REPEATS
        }
    }
}

/// A puzzle that may yet be replaced, with what could be found out about it on any thread.
pub(super) struct Offer<P> {
    new: P,
    draw: Draw,
    class: Option<Class>,
    is_excluded: bool,
}

/// What the tasks that make puzzles share: the timeout, and the replacing of puzzles that are not new.
pub(super) trait Maker: for<'a> Task<Outcome<'a> = Result<Self::New, Verdict>> + 'static {
    type New: Send;

    fn kind(&self) -> &Generate;

    fn generated(new: &Self::New) -> &Generated;

    fn draw(
        &self,
        draws: &[Draw],
        engine: &mut Engine,
        context: &Context,
    ) -> Result<Vec<Self::New>, GenerateError>;

    fn make_all(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        let draws: Vec<Draw> = puzzles.subjects().map(|subject| Draw::first(subject.line() - 1)).collect();
        let is_final = self.kind().allows_shards() && self.kind().exclusions.is_none();
        for (subject, offer) in puzzles.subjects().zip(self.timed_offers(&draws, context)?) {
            match offer {
                Ok(offer) if !is_final => out.defer(&subject, |task, subject, context, out| {
                    out.push(subject, in_time(context, |engine| task.first_new(offer, engine, context))?);
                    Ok(())
                }),
                offer => out.push(&subject, offer.map(|offer| offer.new)),
            }
        }
        Ok(())
    }

    /// Makes the puzzles in step. If that takes longer than one may, each is made alone with that time to itself.
    fn timed_offers(
        &self,
        draws: &[Draw],
        context: &Context,
    ) -> Result<Vec<Timed<Offer<Self::New>>>, BoardError> {
        match in_time(context, |engine| self.offers(draws, engine, context))? {
            Ok(offers) => Ok(offers.into_iter().map(Ok).collect()),
            Err(verdict) if draws.len() == 1 => Ok(vec![Err(verdict)]),
            Err(_) => draws.chunks(1).map(|alone| Ok(self.timed_offers(alone, context)?.remove(0))).collect(),
        }
    }

    /// The puzzles of these draws, or of later rounds for those that are excluded.
    fn offers(
        &self,
        draws: &[Draw],
        engine: &mut Engine,
        context: &Context,
    ) -> Result<Vec<Offer<Self::New>>, GenerateError> {
        let offer = |(new, &draw)| {
            let made = Self::generated(&new);
            let class = self.kind().watches_classes().then(|| Class::of(made.puzzle()));
            Offer { is_excluded: self.kind().is_excluded(made), class, new, draw }
        };
        let mut offers: Vec<_> =
            self.draw(draws, engine, context)?.into_iter().zip(draws).map(offer).collect();
        let excluded: Vec<&mut Offer<_>> = offers
            .iter_mut()
            .filter(|offer| offer.is_excluded && offer.draw.round < ROUNDS_IN_STEP)
            .collect();
        if !excluded.is_empty() {
            let again: Vec<Draw> = excluded.iter().map(|offer| offer.draw.next()).collect();
            excluded.into_iter().zip(self.offers(&again, engine, context)?).for_each(|(old, new)| *old = new);
        }
        Ok(offers)
    }

    /// The first puzzle from this round on that is not excluded, and differs from those before it.
    fn first_new(
        &self,
        mut offer: Offer<Self::New>,
        engine: &mut Engine,
        context: &Context,
    ) -> Result<Self::New, GenerateError> {
        let kind = self.kind();
        while offer.draw.round < kind.most_repeats() {
            if !offer.is_excluded && kind.admit(Self::generated(&offer.new).solution(), offer.class) {
                return Ok(offer.new);
            }
            offer = self.offers(&[offer.draw.next()], engine, context)?.remove(0);
        }
        Err(GenerateError::Exhausted { made: kind.made().count, repeats: kind.most_repeats() })
    }
}

/// What was made, or [`Verdict::Timeout`].
type Timed<P> = Result<P, Verdict>;

/// Gives `make` an engine that stops at the timeout. That is an outcome, where any other error ends the run.
fn in_time<P>(
    context: &Context,
    make: impl FnOnce(&mut Engine) -> Result<P, GenerateError>,
) -> Result<Timed<P>, BoardError> {
    match context.with_engine(|engine| engine.until(&Deadline::after(context.timeout()), make)) {
        Err(GenerateError::Timeout) => Ok(Err(Verdict::Timeout)),
        made => Ok(Ok(made?)),
    }
}

impl Maker for Generate {
    type New = Generated;

    fn kind(&self) -> &Generate {
        self
    }

    fn generated(new: &Generated) -> &Generated {
        new
    }

    fn draw(
        &self,
        draws: &[Draw],
        engine: &mut Engine,
        _: &Context,
    ) -> Result<Vec<Generated>, GenerateError> {
        self.generator.draw(engine, draws)
    }
}

/// The finding of a new puzzle.
pub(super) fn describe(made: &Generated) -> Finding<'_> {
    Finding {
        tally: Some(if made.is_minimal() { "minimal" } else { "not minimal" }),
        puzzle: Some(made.puzzle().borrowed()),
        solution: Some(made.solution().borrowed()),
        shown: Shown::Puzzle,
        ..Finding::of(Verdict::Unique.name())
    }
}

impl Task for Generate {
    type Outcome<'a> = Result<Generated, Verdict>;

    fn schema(&self) -> Schema {
        self.schema_with(&[])
    }

    fn pace(&self) -> Pace {
        Pace::InStep(self.generator.batch_size())
    }

    fn answer(
        &self,
        puzzles: Puzzles,
        context: &Context,
        out: &mut Outcomes<Self>,
    ) -> Result<(), BoardError> {
        self.make_all(puzzles, context, out)
    }

    fn describe<'a>(&self, outcome: &'a Self::Outcome<'_>) -> Finding<'a> {
        Finding::or_verdict(outcome, describe)
    }
}
