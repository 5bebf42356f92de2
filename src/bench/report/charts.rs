//! The charts. Each is one picture with a panel for each data set, and with the machine and the method at its foot.

use super::canvas::{Anchor, Axis, CHARACTER_WIDTH, Canvas, FAINT, GRID, INK, Point};
use super::rows::{DataSet, Report, Row};
use super::words::{duration, figure, grouped};
use crate::bench::interval::Interval;
use crate::bench::measurement::Measurement;

const WIDTH: f64 = 760.0;
const MARGIN: f64 = 16.0;
const LINE: f64 = 22.0;
/// The most characters of a solver's name.
const LONGEST_NAME: usize = 28;
/// The palette of Okabe and Ito, which colour-blind readers can tell apart, with its yellow made darker.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8f8500"];
/// Curves differ in their dashes too, for print without colour.
const DASHES: [&str; 3] = ["none", "8 3", "2 2"];

/// A solver's line in a plot.
struct Curve<'a> {
    solver: &'a str,
    /// For each value along the bottom: the height.
    points: Vec<(f64, Interval)>,
}

/// What the panels of a plot share.
struct Plot {
    across: Axis,
    across_title: &'static str,
    up: Axis,
    up_title: &'static str,
    up_label: fn(f64) -> String,
    /// The points are measurements, with error bars, and the line on which they would ideally lie is drawn.
    is_scaling: bool,
}

impl Report {
    /// The chart of each solver's speed on its fewest threads, as SVG.
    pub fn to_svg(&self) -> String {
        let is_of_covers = self.is_of_covers();
        let shown = |measurement: &Measurement| {
            measurement.rate_interval().map(|rate| if is_of_covers { rate.inverse() } else { rate })
        };
        // One axis serves all the panels, so that they can be compared. A wild interval is cut off at its ends.
        let figures: Vec<Interval> = self.sets.iter().flat_map(solvers).filter_map(shown).collect();
        let ends =
            |figure: &Interval| [figure.low().max(figure.value / 2.0), figure.high().min(2.0 * figure.value)];
        let axis = Axis::logarithmic(figures.iter().flat_map(ends));
        let longest = self.solver_names().into_iter().map(|name| shortened(name).chars().count()).max();
        let left = MARGIN + 16.0 + CHARACTER_WIDTH * longest.unwrap_or(0).max(4) as f64;
        let right = WIDTH - 190.0;
        let (title, tick_label): (_, fn(f64) -> String) = if is_of_covers {
            ("Time for a search (logarithmic; less is better)", power_of_time)
        } else {
            ("Puzzles a second (logarithmic; more is better)", power_of_ten)
        };
        self.picture(title, |canvas, set, top| {
            let mut rows = self.rows_of(set);
            rows.retain(|row| solvers(set).any(|solver| std::ptr::eq(solver, row.measurement)));
            let bottom = top + LINE * rows.len() as f64 + 4.0;
            draw_bottom_axis(canvas, &axis, (left, top), (right, bottom), title, tick_label);
            for (place, row) in rows.iter().enumerate() {
                let y = top + LINE * (place as f64 + 0.5);
                let colour = self.colour(&row.measurement.name);
                canvas.text((left - 10.0, y), Anchor::End, INK, &shortened(&row.measurement.name));
                let Some(figure) = shown(row.measurement) else {
                    canvas.text((right + 12.0, y), Anchor::Start, FAINT, &row.status());
                    continue;
                };
                let at = |value| (axis.place(value, left, right), y);
                canvas.stroke(&[(left, y), at(figure.value)], &colour, 1.0, "1 3");
                canvas.error_bar(at(figure.low()), at(figure.high()), &colour);
                canvas.dot(at(figure.value), &colour, figure.is_noisy());
                canvas.text((right + 12.0, y), Anchor::Start, INK, &speed_label(row, figure, is_of_covers));
            }
            bottom + 44.0
        })
    }

    /// The time for a puzzle alone, by percentile. `None` if no solver was timed so.
    pub(super) fn latency_chart(&self) -> Option<String> {
        fn curve<'a>(_: &DataSet, solver: &'a Measurement) -> Curve<'a> {
            let point = |step: u8| {
                let seconds = solver.latency(f64::from(step) / 200.0)?.as_secs_f64();
                Some((f64::from(step) / 2.0, Interval { value: seconds.max(1e-8), margin: 0.0 }))
            };
            Curve { solver: &solver.name, points: (0..=200).filter_map(point).collect() }
        }
        let plot = Plot {
            across: Axis::linear(100.0),
            across_title: "Percentile of the puzzles",
            up: Axis::logarithmic(self.heights(curve)?.iter().map(|height| height.value)),
            up_title: "Time for a puzzle alone",
            up_label: power_of_time,
            is_scaling: false,
        };
        Some(self.plot(&plot, curve))
    }

    /// The speed-up by the number of threads. `None` if only one number was tried.
    pub(super) fn scaling_chart(&self) -> Option<String> {
        fn curve<'a>(set: &DataSet, solver: &'a Measurement) -> Curve<'a> {
            let rows = set.measurements.iter().filter(|row| row.name == solver.name);
            let points = rows.filter_map(|row| Some((row.threads as f64, row.ratio_to(solver)?)));
            Curve { solver: &solver.name, points: points.collect() }
        }
        let most_threads = *self.settings.threads.iter().max()? as f64;
        let ideal = most_threads / self.fewest_threads();
        let plot = Plot {
            across: Axis::linear(most_threads),
            across_title: "Threads",
            up: Axis::linear(self.heights(curve)?.iter().map(|height| height.value).fold(ideal, f64::max)),
            up_title: "Speed-up",
            up_label: |factor| format!("{factor}×"),
            is_scaling: true,
        };
        Some(self.plot(&plot, curve))
    }

    fn fewest_threads(&self) -> f64 {
        self.settings.threads.first().map_or(1.0, |&threads| threads.max(1) as f64)
    }

    /// The heights of all the points of a plot. `None` if it has no curve.
    fn heights(&self, curve: CurveOf) -> Option<Vec<Interval>> {
        let points = self.sets.iter().flat_map(|set| curves(set, curve)).flat_map(|curve| curve.points);
        Some(points.map(|(_, height)| height).collect()).filter(|heights: &Vec<_>| !heights.is_empty())
    }

    fn plot(&self, plot: &Plot, curve: CurveOf) -> String {
        let left = 84.0;
        let right = WIDTH - 250.0;
        self.picture(plot.up_title, |canvas, set, top| {
            let curves = curves(set, curve);
            let bottom = top + (LINE * (curves.len() + 1) as f64).max(220.0);
            let at = |x: f64, y: f64| (plot.across.place(x, left, right), plot.up.place(y, bottom, top));
            draw_bottom_axis(canvas, &plot.across, (left, top), (right, bottom), plot.across_title, |x| {
                x.to_string()
            });
            draw_left_axis(canvas, plot, (left, top), (right, bottom));
            let mut legend_y = top + 6.0;
            let mut draw = |canvas: &mut Canvas, points: &[Point], name: &str, colour: &str, dashes: &str| {
                canvas.stroke(points, colour, 2.0, dashes);
                canvas.stroke(&[(right + 16.0, legend_y), (right + 44.0, legend_y)], colour, 2.0, dashes);
                canvas.text((right + 50.0, legend_y), Anchor::Start, INK, name);
                legend_y += LINE;
            };
            if let Some(&(most, _)) =
                curves.first().and_then(|curve| curve.points.last()).filter(|_| plot.is_scaling)
            {
                draw(canvas, &[at(0.0, 0.0), at(most, most / self.fewest_threads())], "ideal", "#aaa", "4 4");
            }
            for Curve { solver, points } in curves {
                let colour = self.colour(solver);
                let was_busy = plot.is_scaling && set.was_busy();
                let is_noisy = was_busy || points.iter().any(|(_, height)| height.is_noisy());
                let name = shortened(solver) + if is_noisy { " (noisy)" } else { "" };
                let line: Vec<Point> = points.iter().map(|&(x, height)| at(x, height.value)).collect();
                draw(canvas, &line, &name, &colour, DASHES[self.number_of(solver) % DASHES.len()]);
                for &(x, height) in points.iter().skip(1).filter(|_| plot.is_scaling) {
                    canvas.error_bar(at(x, height.low()), at(x, height.high()), &colour);
                    canvas.dot(at(x, height.value), &colour, was_busy || height.is_noisy());
                }
            }
            bottom + 44.0
        })
    }

    /// Stacks the panels. `panel` draws one from a height down, and returns the height at which it ends.
    fn picture(&self, title: &str, panel: impl Fn(&mut Canvas, &DataSet, f64) -> f64) -> String {
        let mut canvas = Canvas::default();
        let mut y = MARGIN;
        for set in &self.sets {
            canvas.heading((MARGIN, y + 8.0), &set.short_name());
            y = panel(&mut canvas, set, y + 30.0) + 8.0;
        }
        let key = "Bars are the intervals. A hollow dot is noisy: over 5% either way, or threads on a busy machine.";
        let key = canvas.has_dots().then(|| key.to_owned());
        for line in self.caption().into_iter().chain(key).flat_map(|sentence| wrapped(&sentence)) {
            canvas.text((MARGIN, y + 6.0), Anchor::Start, FAINT, &line);
            y += 16.0;
        }
        canvas.finish(title, WIDTH, y + MARGIN / 2.0)
    }

    fn solver_names(&self) -> Vec<&str> {
        self.sets.first().into_iter().flat_map(solvers).map(|solver| solver.name.as_str()).collect()
    }

    fn number_of(&self, solver: &str) -> usize {
        self.solver_names().iter().position(|&name| name == solver).unwrap_or(0)
    }

    /// A solver has one colour in every panel and chart. Beyond the palette, hues go round by the golden angle.
    fn colour(&self, solver: &str) -> String {
        let number = self.number_of(solver);
        COLOURS
            .get(number)
            .map_or(format!("hsl({}, 65%, 35%)", (number * 137 + 260) % 360), |&colour| colour.into())
    }
}

/// Makes a solver's curve from its measurement on the fewest threads.
type CurveOf = for<'a> fn(&DataSet, &'a Measurement) -> Curve<'a>;

/// Each solver of a data set, on its fewest threads.
fn solvers(set: &DataSet) -> impl Iterator<Item = &Measurement> {
    set.measurements.chunk_by(|a, b| a.name == b.name).map(|rows| &rows[0])
}

fn curves(set: &DataSet, curve: CurveOf) -> Vec<Curve<'_>> {
    solvers(set).map(|solver| curve(set, solver)).filter(|curve| curve.points.len() > 1).collect()
}

fn draw_bottom_axis(
    canvas: &mut Canvas,
    axis: &Axis,
    (left, top): Point,
    (right, bottom): Point,
    title: &str,
    label: fn(f64) -> String,
) {
    for &tick in &axis.ticks {
        let x = axis.place(tick, left, right);
        canvas.line(&[(x, top), (x, bottom + 5.0)], GRID);
        canvas.text((x, bottom + 14.0), Anchor::Middle, INK, &label(tick));
    }
    for x in axis.minor_ticks().map(|tick| axis.place(tick, left, right)) {
        canvas.line(&[(x, bottom), (x, bottom + 3.0)], FAINT);
    }
    canvas.line(&[(left, bottom), (right, bottom)], FAINT);
    canvas.text((left.midpoint(right), bottom + 32.0), Anchor::Middle, INK, title);
}

fn draw_left_axis(canvas: &mut Canvas, plot: &Plot, (left, top): Point, (right, bottom): Point) {
    for &tick in &plot.up.ticks {
        let y = plot.up.place(tick, bottom, top);
        canvas.line(&[(left - 5.0, y), (right, y)], if y == bottom { FAINT } else { GRID });
        canvas.text((left - 8.0, y), Anchor::End, INK, &(plot.up_label)(tick));
    }
    for y in plot.up.minor_ticks().map(|tick| plot.up.place(tick, bottom, top)) {
        canvas.line(&[(left - 3.0, y), (left, y)], FAINT);
    }
    canvas.line(&[(left, top), (left, bottom)], FAINT);
    canvas.upright_text((MARGIN + 6.0, top.midpoint(bottom)), plot.up_title);
}

fn speed_label(row: &Row, speed: Interval, is_time: bool) -> String {
    let value = if is_time { duration(speed.value) } else { figure(speed.value) };
    let bound = if row.is_a_bound() { "≤ " } else { "" };
    let noisy = if speed.is_noisy() { ", noisy" } else { "" };
    format!("{bound}{value} ± {:.1}%{noisy}", 100.0 * speed.margin)
}

fn power_of_ten(power: f64) -> String {
    match power {
        1e6.. => format!("{}M", grouped((power / 1e6).round() as u64)),
        1e3.. => format!("{}k", (power / 1e3).round()),
        _ => power.to_string(),
    }
}

fn power_of_time(seconds: f64) -> String {
    duration(seconds).replace(".00 ", " ").replace(".0 ", " ")
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.into(),
    }
}

/// Breaks a sentence into lines that fit the picture, since SVG does not.
fn wrapped(sentence: &str) -> Vec<String> {
    let room = ((WIDTH - 2.0 * MARGIN) / CHARACTER_WIDTH) as usize + 10;
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < room) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}
