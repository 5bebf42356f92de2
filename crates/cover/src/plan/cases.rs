//! A part, divided into smaller problems that between them stand for each of its solutions once.

use crate::problem::numbered::Problem;
use crate::problem::parts::Part;
use crate::run::Run;
use crate::symmetry::orbits::{Representatives, Symmetry};

pub(crate) enum Cases {
    Symmetric(Symmetry),
    /// The options that each case starts with. They leave independent parts.
    Apart(Vec<Vec<usize>>),
    /// One case: the part without its hopeless options.
    Trimmed(Part),
}

/// The count of a part is the sum of the counts of its cases, each times its weight.
pub(crate) struct Case<'a> {
    source: Source<'a>,
    /// About the share of the part's work that comes before it, and its own.
    start: f64,
    pub share: f64,
}

enum Source<'a> {
    Symmetric(&'a Symmetry, Representatives),
    Apart(&'a Problem, &'a [usize]),
    Trimmed(&'a Part),
}

impl Cases {
    /// The method, in words for people.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Symmetric(_) => "symmetry",
            Self::Apart(_) => "cases that come apart",
            Self::Trimmed(_) => "hopeless options dropped",
        }
    }

    /// The cases of the part that these were found for.
    pub fn of<'a>(&'a self, part: &'a Problem) -> Vec<Case<'a>> {
        let mut done = 0.0;
        let mut case = |share: f64, source| {
            let start = done;
            done += share;
            Case { source, start, share }
        };
        match self {
            Self::Symmetric(symmetry) => {
                let all = symmetry.representatives(part);
                all.map(|kept| case(kept.share, Source::Symmetric(symmetry, kept))).collect()
            }
            Self::Apart(paths) => {
                let share = 1.0 / paths.len() as f64;
                paths.iter().map(|chosen| case(share, Source::Apart(part, chosen))).collect()
            }
            Self::Trimmed(rest) => vec![case(1.0, Source::Trimmed(rest))],
        }
    }
}

impl Case<'_> {
    /// The case's solutions are those of this problem that include [`Self::chosen`].
    pub fn problem(&self) -> &Problem {
        match &self.source {
            Source::Symmetric(_, kept) => &kept.part.problem,
            Source::Apart(part, _) => part,
            Source::Trimmed(rest) => &rest.problem,
        }
    }

    pub fn chosen(&self) -> &[usize] {
        match self.source {
            Source::Symmetric(..) | Source::Trimmed(_) => &[],
            Source::Apart(_, chosen) => chosen,
        }
    }

    /// How many solutions of the part each of its own stands for.
    pub fn weight(&self) -> usize {
        match &self.source {
            Source::Symmetric(_, kept) => kept.weight,
            Source::Apart(..) | Source::Trimmed(_) => 1,
        }
    }

    /// One of the part's solutions that this solution of the case stands for. `which` is less than the weight.
    pub fn image(&self, solution: &[usize], which: usize) -> Vec<usize> {
        match &self.source {
            Source::Symmetric(symmetry, kept) => symmetry.image(kept, solution, which),
            Source::Apart(..) => solution.to_vec(),
            Source::Trimmed(rest) => rest.in_whole(solution).collect(),
        }
    }

    /// The stretch of the part's run that is this case's.
    pub fn stretch_of<'r>(&self, run: Run<'r>) -> Run<'r> {
        run.within(self.start, self.share)
    }
}
