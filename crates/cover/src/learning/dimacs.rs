//! The clauses as DIMACS text, for another solver.

use std::io::{self, Write};

use crate::learning::cardinality::{Formula, Literal};
use crate::learning::clauses::encode;
use crate::problem::numbered::Problem;

impl Problem {
    /// Writes the clauses that [`Method::Sat`](crate::Method::Sat) solves, as DIMACS CNF. Variable k + 1 says that
    /// option k is chosen. The later variables are helpers, so several models may stand for one solution.
    pub fn write_cnf(&self, out: &mut dyn Write) -> io::Result<()> {
        // The header comes first and counts the clauses, so they are made twice and never held.
        let mut counted = Dimacs::new(self, None);
        encode(self, &mut counted, &mut || true);
        writeln!(out, "c exact cover: variables 1 to {} are the options", self.option_count())?;
        writeln!(out, "p cnf {} {}", counted.variables, counted.clauses)?;
        let mut out = io::BufWriter::new(out);
        let mut written = Dimacs::new(self, Some(&mut out));
        encode(self, &mut written, &mut || true);
        written.result.and_then(|()| out.flush())
    }
}

struct Dimacs<'a> {
    out: Option<&'a mut dyn Write>,
    result: io::Result<()>,
    variables: Literal,
    clauses: u64,
}

impl<'a> Dimacs<'a> {
    fn new(problem: &Problem, out: Option<&'a mut dyn Write>) -> Self {
        Self { out, result: Ok(()), variables: problem.option_count() as Literal, clauses: 0 }
    }
}

impl Formula for Dimacs<'_> {
    fn variable(&mut self, _: bool) -> Literal {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: &[Literal]) {
        self.clauses += 1;
        if let (Some(out), Ok(())) = (&mut self.out, &self.result) {
            let written = literals.iter().try_for_each(|literal| write!(out, "{literal} "));
            self.result = written.and_then(|()| out.write_all(b"0\n"));
        }
    }
}
