// Puts the page, its scripts and the Rust program into one file: node bundle.mjs PROGRAM.wasm index.html

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [program, output] = process.argv.slice(2);
const source = (name) => fileURLToPath(new URL(`page/${name}`, import.meta.url));

function bundled(name, define = {}) {
  const loader = { ".dlx": "text" };
  const built = buildSync({ entryPoints: [source(name)], bundle: true, minify: true, write: false, loader, define });
  return built.outputFiles[0].text;
}

const script = bundled("main.ts", {
  WORKER_SCRIPT: JSON.stringify(bundled("worker.ts")),
  PROGRAM: JSON.stringify(gzipSync(readFileSync(program), { level: 9 }).toString("base64")),
});

// The browser itself then forbids any request, and any script but this one.
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

// A function keeps `replace` from reading each $ of the script as a pattern.
const page = readFileSync(source("index.html"), "utf8")
  .replace("{{policy}}", policy)
  .replace('<link rel="stylesheet" href="style.css">', () => `<style>${bundled("style.css")}</style>`)
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
writeFileSync(output, page);
console.log(`${output}: ${(Buffer.byteLength(page) / 1e6).toFixed(2)} MB`);
