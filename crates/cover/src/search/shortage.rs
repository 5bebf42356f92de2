//! Why there is no solution.

use crate::problem::numbered::Problem;
use crate::reasoning::shortage::{Shortage, shortage};

impl Problem {
    /// A reason why there is no solution, if counting shows one. The look is short, so `None` proves nothing.
    ///
    /// ```
    /// let text = xdoku_cover::TextProblem::parse(b"a b c | x y\na x\nb x\nb y\nc y\n")?;
    /// let shortage = text.problem().shortage().ok_or("no reason")?;
    /// assert_eq!((shortage.needy, shortage.scarce), (vec![0, 1, 2], vec![3, 4]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shortage(&self) -> Option<Shortage> {
        shortage(self)
    }
}
