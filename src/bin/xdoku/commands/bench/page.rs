//! The report: one page that needs no other file.

use anyhow::Result;

use super::results::Results;
use super::{plot, tables};

const STYLE: &str = "\
body { font: 15px/1.45 sans-serif; color: #222; max-width: 1100px; margin: 2em auto; padding: 0 1em }
div { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: 3px 8px; border-bottom: 1px solid #ddd; text-align: left }
.number { text-align: right }
.faulty { color: #b00020 }";

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn table_row(tag: &str, cells: &[impl AsRef<str>], faulty: bool) -> String {
    let class = |column| if column < tables::FIRST_NUMBER { "" } else { " class=\"number\"" };
    let cells = cells
        .iter()
        .enumerate()
        .map(|(column, cell)| format!("<{tag}{}>{}</{tag}>", class(column), escaped(cell.as_ref())));
    format!("<tr{}>{}</tr>\n", if faulty { " class=\"faulty\"" } else { "" }, cells.collect::<String>())
}

pub fn html(results: &Results) -> Result<String> {
    let (caption, head) = (escaped(&results.caption()), table_row("th", &tables::HEADINGS, false));
    let body: String = results
        .rows()
        .map(|row| table_row("td", &tables::cells(&row), row.measurement.fault.is_some()))
        .collect();
    let (throughput, latency) = (plot::throughput(results)?, plot::latency(results)?);
    let scaling = match results.settings.threads.len() {
        1 => "<p>Only one number of threads was tried: give several to <code>-j</code>.</p>".into(),
        _ => plot::scaling(results)?,
    };
    Ok(format!(
        "<!DOCTYPE html>
<html lang=\"en\">
<head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>xdoku bench</title>
<style>{STYLE}</style></head>
<body>
<h1>xdoku bench</h1>
<p>{caption}.</p>
<h2>Throughput</h2>
<p>Puzzles a second in batches, on the fewest threads tried. A solver that was wrong, crashed or hung is not ranked.</p>
<div>{throughput}</div>
<h2>Latency</h2>
<p>Each puzzle alone in its batch, on a logarithmic scale. External programs are not timed this way.</p>
<div>{latency}</div>
<h2>Thread scaling</h2>
<div>{scaling}</div>
<h2>All figures</h2>
<div><table>
{head}{body}</table></div>
</body>
</html>
"
    ))
}
