// Runs the Rust program once for each order, and gives it the few calls of WASI that `src/host.rs` makes.

import type { Message, Order } from "./protocol";

/** Only workers have it, so the page's types lack it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

interface Program {
  memory: WebAssembly.Memory;
  cabi_realloc(old: number, oldLength: number, alignment: number, length: number): number;
  main(): void;
}

/** Each read of a file is a round trip to the browser, so they are large. */
const PIECE = 4 << 20;
const STDOUT = 1;
const STDERR = 2;
const FIRST_INPUT = 3;

function send(message: Message): void {
  postMessage(message);
}

/** Reads a file from its start. */
class Input {
  private piece = new Uint8Array();
  private position = 0;

  constructor(private readonly file: Blob) {}

  /** Up to `most` bytes, and none only at the end. */
  read(most: number): Uint8Array {
    if (this.piece.length === 0 && this.position < this.file.size) {
      send({ read: this.position / this.file.size });
      const slice = this.file.slice(this.position, this.position + PIECE);
      this.piece = new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice));
      this.position += PIECE;
    }
    const bytes = this.piece.subarray(0, most);
    this.piece = this.piece.subarray(most);
    return bytes;
  }
}

/** Gathers a file in blobs, which the browser may keep on disk. */
class Output {
  private readonly blobs: Blob[] = [];
  private recent: Uint8Array<ArrayBuffer>[] = [];
  private recentLength = 0;

  write(bytes: Uint8Array): void {
    this.recent.push(bytes.slice());
    this.recentLength += bytes.length;
    if (this.recentLength >= PIECE) {
      this.blobs.push(new Blob(this.recent));
      this.recent = [];
      this.recentLength = 0;
    }
  }

  finish(): Blob {
    return new Blob([...this.blobs, ...this.recent]);
  }
}

/** Returns the job's last message. */
function run({ module, request, input }: Order): Message {
  const inputs: Input[] = [];
  const output = new Output();
  let last: Message | undefined;

  // Addresses and lengths arrive as signed numbers. The memory's buffer is replaced whenever it grows.
  const bytesAt = (address: number, length: number) =>
    new Uint8Array(program.memory.buffer, address >>> 0, length >>> 0);
  const store = (address: number, words: number[]) => new Uint32Array(program.memory.buffer, address >>> 0).set(words);
  /** Hands the program a list: its address and its length. */
  const give = (bytes: Uint8Array) => {
    const address = program.cabi_realloc(0, 0, 1, bytes.length);
    bytesAt(address, bytes.length).set(bytes);
    return [address, bytes.length];
  };
  const pass = (message: Message) => {
    if ("progress" in message) {
      send(message);
    } else {
      last = "result" in message ? { ...message, output: output.finish() } : message;
    }
  };

  // A call that returns more than a number stores it at `result`. If the call can fail, it starts with 0 for success.
  const calls = {
    now: () => BigInt(Math.round(performance.now() * 1e6)),
    "get-arguments": (result: number) => {
      const list = program.cabi_realloc(0, 0, 4, 8);
      store(list, give(new TextEncoder().encode(request)));
      store(result, [list, 1]);
    },
    "get-stdin": () => FIRST_INPUT + inputs.push(new Input(input)) - 1,
    "get-stdout": () => STDOUT,
    "get-stderr": () => STDERR,
    "[method]input-stream.blocking-read": (handle: number, most: bigint, result: number) => {
      store(result, [0, ...give(inputs[handle - FIRST_INPUT]?.read(Number(most)) ?? new Uint8Array())]);
    },
    "[method]output-stream.write": (handle: number, address: number, length: number, result: number) => {
      if (handle === STDOUT) {
        output.write(bytesAt(address, length));
      } else {
        pass(JSON.parse(new TextDecoder().decode(bytesAt(address, length))));
      }
      store(result, [0]);
    },
    "[resource-drop]input-stream": () => {},
    "[resource-drop]output-stream": () => {},
    "[resource-drop]error": () => {},
  };
  const imports = WebAssembly.Module.imports(module).map((wanted) => [wanted.module, calls]);
  const program = new WebAssembly.Instance(module, Object.fromEntries(imports)).exports as unknown as Program;

  try {
    program.main();
  } catch (error) {
    // A panic has sent its own message by now. Only a lack of memory stops the program without one.
    const isTrap = error instanceof WebAssembly.RuntimeError;
    last ??= { error: isTrap ? `the browser ran out of memory (${error.message})` : String(error) };
  }
  return last ?? { error: "the job ended without an answer" };
}

addEventListener("message", (event: MessageEvent<Order>) => send(run(event.data)));
