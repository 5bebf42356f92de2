// A data set is read three times: to count its records, and then in shards for its verdicts and for its grades.
// The grades come last because a hard puzzle takes far longer to rate than to solve.

import { Activity } from "./activity";
import { BadRows, MOST_BAD_ROWS } from "./bad-rows";
import { type Counts, gradeBars, histogram, tiles } from "./charts";
import { byId, field, save } from "./dom";
import { exampleDataSet } from "./examples";
import { ask, write } from "./jobs";
import type { ReadOptions, Shard, Tally } from "./protocol";
import { counted, figure, sentence } from "./words";

/** Each worker reads the file up to its shard, so more would gain little. */
const MOST_WORKERS = 8;
/** Each worker holds all of such a document in memory. */
const WHOLE_LAYOUTS = ["json", "xml", "pickle"];
const MOST_WORKERS_ON_WHOLE = 2;

interface DataSet {
  file: File;
  options: ReadOptions;
  /** 0 if the file can't be read to its end. */
  total: number;
  shards: Shard[];
}

export class DataSetView {
  private readonly activity = new Activity("data-activity");
  private readonly writing = new Activity("download-activity");
  private readonly options = byId("reading", HTMLFormElement);
  private readonly report = byId("report", HTMLElement);
  private readonly downloads = byId("downloads", HTMLElement);
  private readonly badRows = new BadRows();
  private file: File | undefined;
  private dataSet: DataSet | undefined;

  constructor(private readonly gradeNames: string[]) {
    const chooser = byId("file", HTMLInputElement);
    chooser.addEventListener("change", () => {
      this.open(chooser.files?.[0]);
      // The same file may be chosen again, once it has been mended.
      chooser.value = "";
    });
    this.options.addEventListener("change", () => this.open(this.file));
    this.options.addEventListener("submit", (event) => event.preventDefault());
    byId("example-set", HTMLButtonElement).addEventListener("click", () => {
      void this.activity.run("Making an example", async (signal) => {
        this.open(await exampleDataSet(signal));
        return "";
      });
    });
    byId("download-solved", HTMLButtonElement).addEventListener("click", () => this.download("solved"));
    byId("download-clean", HTMLButtonElement).addEventListener("click", () => this.download("clean"));
  }

  open(file: File | undefined): void {
    if (!file) {
      return;
    }
    this.file = file;
    this.writing.cancel();
    this.report.hidden = true;
    this.downloads.hidden = true;
    byId("file-name", HTMLElement).textContent = file.name;
    byId("file-layout", HTMLElement).textContent = "";
    void this.activity.run("Reading", async (signal) => {
      const started = performance.now();
      const dataSet = await this.count(file, signal);
      this.dataSet = dataSet;
      await this.check(dataSet, signal);
      this.downloads.hidden = false;
      await this.grade(dataSet, signal);
      const seconds = ((performance.now() - started) / 1000).toFixed(2);
      return `Checked and graded ${counted(dataSet.total, "record")} in ${seconds} s.`;
    });
  }

  private async count(file: File, signal: AbortSignal): Promise<DataSet> {
    const value = (name: string) => field(this.options, name).trim();
    const options = {
      column: value("column"),
      size: value("size"),
      variant: value("variant"),
      encoding: value("encoding"),
      asRead: value("as-read") !== "",
    };
    const onRead = (share: number) => this.activity.show("Reading", share);
    const found = await ask("count", options, file, { signal, onRead });
    const column = found.column === null ? "" : `, with the puzzles in “${found.column}”`;
    byId("file-layout", HTMLElement).textContent = `Layout: ${found.layout}${column}`;

    const total = found.total ?? 0;
    const most = WHOLE_LAYOUTS.includes(found.layout) ? MOST_WORKERS_ON_WHOLE : MOST_WORKERS;
    const count = Math.max(1, Math.min(navigator.hardwareConcurrency || 1, most, total));
    const shards = Array.from({ length: count }, (_, index) => ({ shard: index + 1, shards: count, total }));
    return { file, options, total, shards };
  }

  private async check({ file, options, total, shards }: DataSet, signal: AbortSignal): Promise<void> {
    const verdicts: Counts = new Map();
    const givens: Counts = new Map();
    const advance = progressOf(this.activity, "Checking", total);
    this.badRows.reset(shards.length);
    this.showGrades(new Map());
    const take = (shard: Shard, tally: Tally) => {
      const records = advance(tally);
      addTo(verdicts, tally.counts);
      addTo(givens, tally.givens);
      this.badRows.add(shard.shard, tally.badRows);
      this.badRows.render(records - (verdicts.get("unique") ?? 0));
      byId("verdicts", HTMLElement).replaceChildren(...tiles(verdicts));
      byId("givens", HTMLElement).replaceChildren(...histogram(givens));
      this.report.hidden = records === 0;
    };
    const checkShard = (shard: Shard) => {
      const request = { ...options, ...shard, badRows: MOST_BAD_ROWS };
      return ask("verdicts", request, file, { signal, onProgress: (tally) => take(shard, tally) });
    };
    await Promise.all(shards.map(checkShard));
  }

  private async grade({ file, options, total, shards }: DataSet, signal: AbortSignal): Promise<void> {
    const counts: Counts = new Map();
    const advance = progressOf(this.activity, "Grading", total);
    const onProgress = (tally: Tally) => {
      advance(tally);
      addTo(counts, tally.counts);
      this.showGrades(counts);
    };
    await Promise.all(shards.map((shard) => ask("grades", { ...options, ...shard }, file, { signal, onProgress })));
  }

  /** The counts also have the verdicts of the records that get no grade. */
  private showGrades(counts: Counts): void {
    const grades: Counts = new Map(this.gradeNames.map((grade) => [grade, counts.get(grade) ?? 0]));
    const graded = [...grades.values()].reduce((sum, count) => sum + count);
    byId("grades", HTMLElement).replaceChildren(...gradeBars(grades));
    byId("graded", HTMLElement).textContent = `of ${counted(graded, "puzzle")}`;
  }

  private download(job: "solved" | "clean"): void {
    if (!this.dataSet) {
      return;
    }
    const { file, options, total, shards } = this.dataSet;
    const request = { ...options, name: file.name };
    const [, stem, extension = ""] = /^(.*?)(\.[^.]*?)??(\.gz)?$/is.exec(file.name) ?? [];
    const name = `${stem}-${job}${job === "solved" ? ".csv" : extension}`;
    void this.writing.run("Writing", async (signal) => {
      const watch = { signal, onProgress: progressOf(this.writing, "Writing", total) };
      const parts =
        job === "solved"
          ? shards.map((shard) => write(job, { ...request, ...shard }, file, watch))
          : [write(job, request, file, watch)];
      const written = await Promise.all(parts);
      const outputs = written.map((part) => part.output);
      const warning = written.find((part) => part.warning)?.warning;
      // With no type, a browser would add an extension of its own.
      save(new Blob(outputs, { type: "application/octet-stream" }), name);
      return `Saved ${name}.${warning ? ` ${sentence(warning)}` : ""}`;
    });
  }
}

/** A function that moves a progress bar on by some records, and returns how many are done. */
function progressOf(activity: Activity, verb: string, total: number): (more: { records: number }) => number {
  let done = 0;
  activity.show(verb, total ? 0 : undefined);
  return ({ records }) => {
    done += records;
    activity.show(`${verb}: ${figure(done)}${total ? ` of ${figure(total)}` : ""}`, total ? done / total : undefined);
    return done;
  };
}

function addTo(counts: Counts, more: Record<string, number> | number[]): void {
  for (const [word, count] of Object.entries(more).filter(([, count]) => count > 0)) {
    counts.set(word, (counts.get(word) ?? 0) + count);
  }
}
