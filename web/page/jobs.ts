// Gives each job a worker of its own. Workers share no memory, so a job is stopped by ending its worker.

import type { Jobs, Message, Order } from "./protocol";

/** The bundler fills these in: the worker's script, and the Rust program as gzip in Base64. */
declare const WORKER_SCRIPT: string;
declare const PROGRAM: string;

export interface Watch<Progress> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Gets the share of the input that has been read. */
  onRead?: (share: number) => void;
}

const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
const idle = [new Worker(script), new Worker(script)];
const compiled = compile();

async function compile(): Promise<WebAssembly.Module> {
  const packed = atob(PROGRAM);
  const bytes = new Uint8Array(packed.length).map((_, index) => packed.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Runs a job, for its result and the file that it makes. */
async function start<Name extends keyof Jobs>(
  job: Name,
  request: Jobs[Name]["request"],
  data: Blob | string,
  { signal, onProgress, onRead }: Watch<Jobs[Name]["progress"]>,
): Promise<{ result: Jobs[Name]["result"]; output: Blob }> {
  const module = await compiled;
  signal?.throwIfAborted();
  const input = typeof data === "string" ? new Blob([data]) : data;
  const worker = idle.pop() ?? new Worker(script);

  return new Promise((resolve, reject) => {
    const release = () => {
      signal?.removeEventListener("abort", stop);
      worker.onmessage = null;
    };
    const fail = (reason: unknown) => {
      release();
      worker.terminate();
      reject(reason);
    };
    const stop = () => fail(signal?.reason);
    signal?.addEventListener("abort", stop);
    worker.onerror = (event) => fail(new Error(event.message || "the browser could not start a worker"));
    worker.onmessage = ({ data: message }: MessageEvent<Message>) => {
      if ("read" in message) {
        onRead?.(message.read);
      } else if ("progress" in message) {
        onProgress?.(message.progress as Jobs[Name]["progress"]);
      } else {
        release();
        idle.push(worker);
        if ("error" in message) {
          reject(new Error(message.error));
        } else {
          resolve({ result: message.result as Jobs[Name]["result"], output: message.output });
        }
      }
    };
    const order: Order = { module, input, request: JSON.stringify({ ...request, job, length: input.size }) };
    worker.postMessage(order);
  });
}

/** A job's result. */
export async function ask<Name extends keyof Jobs>(
  job: Name,
  request: Jobs[Name]["request"],
  input: Blob | string = "",
  watch: Watch<Jobs[Name]["progress"]> = {},
): Promise<Jobs[Name]["result"]> {
  return (await start(job, request, input, watch)).result;
}

/** The file that a job makes, and any warning about it. */
export async function write<Name extends "solved" | "clean" | "booklet">(
  job: Name,
  request: Jobs[Name]["request"],
  input: Blob | string,
  watch: Watch<Jobs[Name]["progress"]>,
): Promise<{ output: Blob; warning: string | null }> {
  const { result, output } = await start(job, request, input, watch);
  return { output, warning: result.warning };
}
