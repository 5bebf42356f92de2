//! The charts, as SVG: a panel for each data set, and the same colour for a solver in all.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use xdoku::bench::Measurement;

use super::results::{DataSet, Results, figure};

/// Okabe and Ito's colours, which stay apart for colour-blind readers, and a grey.
const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(86, 180, 233),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(40, 40, 40),
    RGBColor(140, 140, 140),
];
const PANEL_WIDTH: u32 = 470;
const FONT: (&str, u32) = ("sans-serif", 15);

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A data set's solvers on their fewest threads, each with its colour.
fn solvers(set: &DataSet) -> Vec<(&Measurement, RGBColor)> {
    let firsts = set.measurements.chunk_by(|a, b| a.name == b.name).map(|same| &same[0]);
    firsts.zip(COLOURS.into_iter().cycle()).collect()
}

fn panels(results: &Results, height: u32, draw: impl Fn(&Panel, &DataSet) -> Result<()>) -> Result<String> {
    let (columns, mut svg) = (results.sets.len().min(2), String::new());
    let rows = results.sets.len().div_ceil(columns);
    let root = SVGBackend::with_string(&mut svg, (PANEL_WIDTH * columns as u32, height * rows as u32))
        .into_drawing_area();
    root.fill(&WHITE)?;
    for (panel, set) in root.split_evenly((rows, columns)).iter().zip(&results.sets) {
        draw(&panel.margin(8, 8, 8, 16).titled(&set.short_name(), (FONT.0, 18, FontStyle::Bold))?, set)?;
    }
    root.present()?;
    drop(root);
    Ok(svg)
}

/// Bars from zero, so that their lengths can be compared.
pub fn throughput(results: &Results) -> Result<String> {
    const LINE: i32 = 21;
    let most = results.sets.iter().map(|set| solvers(set).len()).max().unwrap_or(0);
    panels(results, 52 + LINE as u32 * most as u32, |panel, set| {
        let mut solvers = solvers(set);
        solvers.sort_by(|a, b| b.0.rate().unwrap_or(-1.0).total_cmp(&a.0.rate().unwrap_or(-1.0)));
        let fastest = solvers.first().and_then(|(measurement, _)| measurement.rate()).unwrap_or(1.0);
        let style = |side| TextStyle::from(FONT).pos(Pos::new(side, VPos::Center));
        for ((measurement, colour), y) in solvers.into_iter().zip((14..).step_by(LINE as usize)) {
            let end = 111 + (measurement.rate().unwrap_or(0.0) / fastest * 230.0) as i32;
            let bound = if measurement.timeouts > 0 { "≤ " } else { "" };
            let label =
                measurement.rate().map_or("not ranked".into(), |rate| format!("{bound}{}/s", figure(rate)));
            panel.draw_text(&measurement.name, &style(HPos::Right), (104, y))?;
            panel.draw(&Rectangle::new([(110, y - 8), (end, y + 8)], colour.filled()))?;
            panel.draw_text(&label, &style(HPos::Left), (end + 6, y))?;
        }
        Ok(())
    })
}

/// A solver's name, colour and points.
type Curve<'a> = (&'a str, RGBColor, Vec<(f64, f64)>);

/// Draws curves on the left of a panel and their names on the right. `y_label` words a value of the y axis.
fn curves(
    panel: &Panel,
    curves: &[Curve],
    titles: [&str; 2],
    whole_y: bool,
    y_label: &dyn Fn(&f64) -> String,
) -> Result<()> {
    let points = || curves.iter().flat_map(|(_, _, points)| points);
    let extent = |axis: fn(&(f64, f64)) -> f64| {
        points().map(axis).fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
    };
    let ((left, right), (bottom, top)) = (extent(|point| point.0), extent(|point| point.1));
    if left >= right {
        return Ok(panel.draw_text("nothing to draw", &FONT.into(), (160, 100))?);
    }
    let (plot, legend) = panel.split_horizontally(PANEL_WIDTH - 130);
    let (bottom, top) = (bottom.floor(), top.ceil().max(bottom.floor() + 1.0));
    let mut chart = ChartBuilder::on(&plot)
        .margin(10)
        .x_label_area_size(38)
        .y_label_area_size(68)
        .build_cartesian_2d(left..right, bottom..top)?;
    chart
        .configure_mesh()
        .x_desc(titles[0])
        .y_desc(titles[1])
        .x_labels(((right - left) as usize + 1).min(6))
        .y_labels(if whole_y { (top - bottom) as usize + 1 } else { 6 })
        .x_label_formatter(&|x| format!("{x:.0}"))
        .y_label_formatter(y_label)
        .label_style(FONT)
        .max_light_lines(0)
        .draw()?;
    for ((name, colour, points), y) in curves.iter().zip((14..).step_by(20)) {
        chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
        legend.draw(&Rectangle::new([(2, y), (12, y + 10)], colour.filled()))?;
        legend.draw_text(name, &FONT.into(), (18, y))?;
    }
    Ok(())
}

pub fn latency(results: &Results) -> Result<String> {
    panels(results, 300, |panel, set| {
        let curve = |measurement: &Measurement| -> Vec<(f64, f64)> {
            let point = |step: u8| {
                Some((
                    f64::from(step) / 2.0,
                    measurement.latency(f64::from(step) / 200.0)?.as_secs_f64().max(1e-7).log10(),
                ))
            };
            (0..=200).filter_map(point).collect()
        };
        let all = solvers(set)
            .into_iter()
            .map(|(measurement, colour)| (&measurement.name[..], colour, curve(measurement)));
        let time = |&exponent: &f64| {
            format!("{:?}", std::time::Duration::from_nanos(10f64.powf(exponent + 9.0).round() as u64))
        };
        curves(
            panel,
            &all.filter(|curve| !curve.2.is_empty()).collect::<Vec<_>>(),
            ["percentile", "time for a puzzle alone"],
            true,
            &time,
        )
    })
}

pub fn scaling(results: &Results) -> Result<String> {
    panels(results, 300, |panel, set| {
        let curve = |first: &Measurement| -> Vec<(f64, f64)> {
            let same = set.measurements.iter().filter(|other| other.name == first.name);
            same.filter_map(|other| Some((other.threads as f64, other.rate()? / first.rate()?))).collect()
        };
        let all = solvers(set)
            .into_iter()
            .map(|(measurement, colour)| (&measurement.name[..], colour, curve(measurement)));
        curves(
            panel,
            &all.filter(|curve| curve.2.len() > 1).collect::<Vec<_>>(),
            ["threads", "speed-up"],
            false,
            &|ratio| format!("{ratio:.1}×"),
        )
    })
}
