//! The solutions, as a lazy iterator.

use std::borrow::Cow;

use xdoku_base::deadline::Deadline;

use crate::backtrack::counting::Wanted;
use crate::backtrack::memo::Memo;
use crate::backtrack::spec::TreeSpec;
use crate::backtrack::walker::Walker;
use crate::learning::learner::{Learner, Lesson};
use crate::search::setup::Search;
use crate::settings::Method;
use crate::tree::Stop;

impl Search<'_> {
    /// The solutions, each found only when it is asked for.
    pub fn solutions(&self) -> Solutions<'_> {
        let left = self.limit.unwrap_or(u128::MAX);
        if self.settings.method == Method::Sat
            && let Some(learner) = Learner::new(&self.problem, &Deadline::default())
        {
            return Solutions { source: Source::Learner(learner.into()), left };
        }
        let (spec, memo) = self.for_solutions.get_or_init(|| {
            let spec = TreeSpec::new(Cow::Owned(self.problem.as_ref().clone()), self.settings);
            (spec, Memo::new(&self.problem, self.settings.memo_bytes))
        });
        let mut walker = spec.walker(memo.as_ref());
        walker.want(Wanted::Every);
        Solutions { source: Source::Walker(walker), left }
    }
}

/// The iterator of [`Search::solutions`].
pub struct Solutions<'a> {
    source: Source<'a>,
    left: u128,
}

enum Source<'a> {
    Walker(Box<dyn Walker + 'a>),
    Learner(Box<Learner>),
}

impl Iterator for Solutions<'_> {
    type Item = Vec<usize>;

    fn next(&mut self) -> Option<Vec<usize>> {
        self.left = self.left.checked_sub(1)?;
        match &mut self.source {
            Source::Walker(walker) => (walker.advance(u64::MAX) == Stop::Solution).then(|| {
                let mut options = Vec::new();
                walker.solution(&mut options);
                options
            }),
            Source::Learner(learner) => loop {
                match learner.take_turn() {
                    Lesson::Solution(options) => break Some(options),
                    Lesson::Finished => break None,
                    Lesson::Paused => {}
                }
            },
        }
    }
}
