// Runs the lab's own Python, away from the page's thread. `python.js` is the other end.

import { downloadBytes, lockFileContents, runtimeFolder } from "./contents.js";
import { download, LAB, ROOT } from "./download.js";

const RUNTIME = new URL(`${runtimeFolder}/`, ROOT);
const DOWNLOADED = 0.7; // of the progress bar; the rest is for starting Python

/** @type {Record<string, number>} */
const arrived = {};

/** @param {string} name */
async function archive(name, folder = RUNTIME) {
  const blob = await download(new URL(name, folder), (bytes) => {
    arrived[name] = bytes;
    postMessage({ progress: (DOWNLOADED * Object.values(arrived).reduce((a, b) => a + b)) / downloadBytes });
  });
  return blob.arrayBuffer();
}

/** @returns {Promise<(question: string, body: string) => string>} `reply` in `site/answers.py` */
async function start() {
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, standard, ...packages] = await Promise.all([
    import(`${RUNTIME}pyodide.js`),
    import(`${RUNTIME}pyodide.asm.js`),
    archive("wasm.bin"),
    archive("standard.bin"),
    archive("packages.bin"),
    archive("python.bin", LAB),
  ]);
  // Pyodide would wait for ever.
  if (!globalThis.WebAssembly?.validate(wasm))
    throw new TypeError("WebAssembly is switched off here, or too old.", { cause: "browser" });
  // It has no other way to be handed its files. From here on, nothing in this worker can reach a network.
  globalThis.fetch = async (address) =>
    new Response(String(address).endsWith(".wasm") ? wasm : standard, { headers: { "Content-Type": "application/wasm" } });
  const python = await loadPyodide({ indexURL: RUNTIME.href, createPyodideModule, lockFileContents });
  postMessage({ progress: 0.8 });
  const extractDir = python.runPython("import gc, site; gc.disable(); site.getsitepackages()[0]"); // imports leave no garbage
  for (const each of packages) python.unpackArchive(each, "zip", { extractDir });
  for (const buffer of [wasm, standard, ...packages]) buffer.transfer(0); // which frees it at once
  python.runPython("import numpy");
  postMessage({ progress: 0.9 });
  return python.runPython(`
import os, sys
from svm_lab.site.answers import reply

# Files lie in memory here, and these have been read.
for file in {str(getattr(module, "__dict__", {}).get("__file__")) for module in sys.modules.values()}:
    if file.startswith("${extractDir}") and file.endswith((".so", ".pyc")):
        os.remove(file)
gc.freeze()
gc.enable()
reply`);
}

start().then(
  (reply) => {
    self.onmessage = ({ data: { number, question, body } }) => {
      try {
        postMessage({ number, text: reply(question, body) });
      } catch (error) {
        postMessage({ number, fault: String(error), isFatal: Object(error).pyodide_fatal_error });
      }
    };
    postMessage({ ready: true });
  },
  (error) => postMessage({ failure: String(error), isUnfit: error?.cause === "browser" }),
);
