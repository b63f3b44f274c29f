// Runs the engine, `crates/wasm`, and passes its messages on.

const KINDS = ["progress", "answer", "refusal"];

/** @type {{ memory: WebAssembly.Memory, reserve: (length: number) => number } & Record<"start" | "ask", () => void>} */
let engine;

/** @type {(pointer: number, length: number) => Uint8Array} */
const bytesAt = (pointer, length) => new Uint8Array(engine.memory.buffer, pointer >>> 0, length);

const host = {
  milliseconds: () => performance.now(),
  random: () => Math.random(),
  date: () => Number(new Date().toISOString().slice(0, 10).replaceAll("-", "")),
  /** @type {(kind: number, pointer: number, length: number) => void} */
  message: (kind, pointer, length) =>
    postMessage({ kind: KINDS[kind], text: new TextDecoder().decode(bytesAt(pointer, length)) }),
};

/** @param {MessageEvent<{ call: "start" | "ask", module?: WebAssembly.Module, parts: (string | ArrayBuffer)[] }>} event */
onmessage = ({ data: { call, module, parts } }) => {
  if (module) engine = /** @type {typeof engine} */ (new WebAssembly.Instance(module, { host }).exports);
  for (const part of parts) {
    const bytes = typeof part === "string" ? new TextEncoder().encode(part) : new Uint8Array(part);
    bytesAt(engine.reserve(bytes.length), bytes.length).set(bytes);
  }
  engine[call]();
};
