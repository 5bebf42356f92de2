//! Running one contender against the clock.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use super::workload::Workload;
use super::{Contender, Fault, Kind, Measurement, Settings, external};
use xdoku_base::threads::Threads;
use xdoku_sudoku::board::Grids;
use xdoku_sudoku::solve::{Answers, Engine, EnginePool, Verdict};

/// The most puzzles in a batch, and the most to time one by one.
const MAX_BATCH: usize = 4096;
const MAX_SINGLES: usize = 10_000;

enum Backend<'a> {
    Crew(EnginePool<'a>),
    Command(&'a str),
}

pub(super) struct Runner<'a> {
    pub result: Measurement,
    backend: Backend<'a>,
    settings: &'a Settings,
    /// The puzzles that fit in a lap.
    pub size: usize,
}

impl<'a> Runner<'a> {
    pub fn new(contender: &'a Contender, threads: usize, settings: &'a Settings) -> Self {
        let backend = match &contender.kind {
            Kind::Solver(make) => {
                Backend::Crew(EnginePool::new(Threads::new(threads), move || Engine::new(make())))
            }
            Kind::External(command) => Backend::Command(command),
        };
        Self {
            result: Measurement { name: contender.name.clone(), threads, ..Measurement::default() },
            backend,
            settings,
            size: 2,
        }
    }

    /// Takes a step, unless there has been a fault. A fault in it, or a panic, wipes out the figures.
    pub fn unless_faulty(&mut self, step: impl FnOnce(&mut Self) -> Result<(), Fault>) {
        if self.result.fault.is_none()
            && let Err(fault) = catch_unwind(AssertUnwindSafe(|| step(self)))
                .unwrap_or(Err(Fault::Crashed("panicked".into())))
        {
            let (name, threads) = (std::mem::take(&mut self.result.name), self.result.threads);
            self.result = Measurement { name, threads, fault: Some(fault), ..Measurement::default() };
        }
    }

    /// Runs ever larger samples, until it knows how many puzzles fill a lap.
    pub fn warm_up(&mut self, workload: &mut Workload) -> Result<(), Fault> {
        loop {
            let (done, time) = self.run(workload)?;
            let fitting = (done as f64 * self.settings.lap().as_secs_f64() / time.as_secs_f64()) as usize;
            let settled = time > self.settings.lap() / 4 || self.size == workload.len();
            self.size = if settled { fitting } else { 4 * self.size }.clamp(2, workload.len());
            if settled {
                return Ok(());
            }
        }
    }

    pub fn timed_lap(&mut self, workload: &mut Workload) -> Result<(), Fault> {
        let (started, mut done, mut time) = (Instant::now(), 0, Duration::ZERO);
        // A quick solver goes round more than once, to be timed for long enough.
        while done == 0 || started.elapsed() < self.settings.lap() / 2 {
            let (more, longer) = self.run(workload)?;
            (done, time) = (done + more, time + longer);
        }
        self.result.rates.push(done as f64 / time.as_secs_f64());
        Ok(())
    }

    pub fn time_singles(&mut self, workload: &mut Workload) -> Result<(), Fault> {
        let Backend::Crew(crew) = &self.backend else { return Ok(()) };
        let puzzles = workload.batch(0..workload.distinct().min(MAX_SINGLES).min(self.size));
        let started = Instant::now();
        for (place, puzzle) in puzzles.iter().enumerate() {
            let single = Grids::from(&puzzle);
            let time = crew.with_engine(|engine| {
                let before = Instant::now();
                let answers = engine.run(&single, self.settings.goal());
                let time = before.elapsed();
                judge(workload, place, answers).map(|()| time)
            })?;
            self.result.latencies.push((time, workload.original(place)));
            if started.elapsed() > 2 * self.settings.lap() {
                break;
            }
        }
        Ok(())
    }

    /// Solves the sample once, and verifies it off the clock. Returns how many puzzles took how long.
    fn run(&mut self, workload: &mut Workload) -> Result<(usize, Duration), Fault> {
        let crew = match &self.backend {
            Backend::Crew(crew) => crew,
            Backend::Command(command) => {
                // Start-up is taken to be the time for the first puzzle alone.
                let start_up = external::run(command, workload, 1, self.settings)?;
                let time = external::run(command, workload, self.size, self.settings)?;
                self.result.sample = self.size;
                return Ok((self.size - 1, time.saturating_sub(start_up).max(time / 100)));
            }
        };
        let step = self.size.div_ceil(4 * self.result.threads).min(MAX_BATCH);
        let batches: Vec<Grids> = (0..self.size)
            .step_by(step)
            .map(|first| workload.batch(first..self.size.min(first + step)))
            .collect();
        let (goal, patience, started) = (self.settings.goal(), 3 * self.settings.lap(), Instant::now());
        let solve = |(index, batch): (usize, &Grids)| {
            (index == 0 || started.elapsed() < patience)
                .then(|| crew.with_engine(|engine| engine.run(batch, goal).clone()))
        };
        let answers = crew.threads().map(batches.iter().enumerate().collect(), solve);
        let time = started.elapsed();

        for (index, answers) in answers.iter().enumerate() {
            answers.iter().try_for_each(|answers| judge(workload, index * step, answers))?;
        }
        let all = || answers.iter().flatten().flat_map(Answers::iter);
        let done = all().count();
        if done >= self.result.sample || self.result.rates.is_empty() {
            self.result.sample = done;
            self.result.timeouts = all().filter(|answer| answer.verdict() == Verdict::Timeout).count();
            self.result.guesses =
                Some(all().map(|answer| answer.guesses() as f64).sum::<f64>() / done as f64);
            self.result.no_guess =
                Some(all().filter(|answer| answer.guesses() == 0).count() as f64 / done as f64);
        }
        Ok((done, time))
    }
}

fn judge(workload: &mut Workload, first: usize, answers: &Answers) -> Result<(), Fault> {
    (first..).zip(answers.iter()).try_for_each(|(place, answer)| {
        workload.judge(place, answer.verdict(), answer.solution().as_ref().map(|solution| solution.cells()))
    })
}
