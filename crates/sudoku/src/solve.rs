//! The solvers, behind one interface that takes a batch.

mod answers;
mod auto;
mod backtrack;
pub(crate) mod bands;
mod compare;
mod dlx;
mod engine;
mod engine_pool;
mod goal;
mod matrix;
mod naive;
mod propagate;
mod sat;
mod scalar;
pub(crate) mod singles;
mod sliced;
mod solver;
mod strategy;
mod tuning;
mod verdict;

pub use answers::{Answer, Answers};
pub use compare::{Disagreement, compare};
pub use engine::{Engine, solve};
pub use engine_pool::EnginePool;
pub use goal::Goal;
pub(crate) use propagate::{LoneConstraint, ThinnedSearch};
pub use solver::Solver;
pub use strategy::Strategy;
pub use tuning::Tuning;
pub use verdict::Verdict;
