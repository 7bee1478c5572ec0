// The engine in a browser, as lines in and lines out:
//
//   const engine = await Engine.start((line) => console.log(line));
//   engine.send("go depth 9");
//
// It runs in a worker with one thread, so it needs no special headers. A searching worker gets no
// messages, but it can see that a blob's URL has been revoked. That is how `stop` reaches it.

/**
 * What a worker is told.
 * @typedef {object} Order
 * @property {WebAssembly.Module} [compiled]
 * @property {string} [line]
 * @property {Record<string, string>} [urls]
 * @property {string} [route]
 * @property {string} [request]
 */
/** @typedef {{ line?: string, searchEnded?: boolean, answer?: string, failure?: string }} Report */

/** @type {Promise<WebAssembly.Module> | undefined} shared by all workers */
let compiling;

async function compile() {
  const response = await fetch(new URL("module.wasm", import.meta.url));
  if (!response.ok) throw new Error(`cannot download ${response.url}`);
  // Not as a stream, which needs a media type that some hosts do not know.
  return WebAssembly.compile(await response.arrayBuffer());
}

/** @param {(report: Report) => void} onReport */
export async function startWorker(onReport) {
  const compiled = await (compiling ??= compile()).catch((error) => {
    compiling = undefined;
    throw error;
  });
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onReport(data);
  worker.onerror = ({ message }) => onReport({ failure: message || "cannot start the engine's worker" });
  worker.postMessage({ compiled });
  return worker;
}

export class Engine {
  /** @type {{ endless: boolean, pondering: boolean, urls: Record<string, string> }[]} oldest first */
  searches = [];
  /** @type {Worker | undefined} */
  worker;

  /** @param {(line: string) => void} onLine */
  constructor(onLine) {
    this.onLine = onLine;
  }

  /** @param {(line: string) => void} onLine hears each line of UGI or UCI that the engine writes */
  static async start(onLine) {
    const engine = new Engine(onLine);
    engine.worker = await startWorker(({ line, searchEnded, failure }) => {
      if (searchEnded) Object.values(engine.searches.shift()?.urls ?? {}).forEach(URL.revokeObjectURL);
      if (failure) onLine(`info string error: ${failure}`);
      if (line) onLine(line);
    });
    return engine;
  }

  /** @param {string} text one command, or several on lines of their own */
  send(text) {
    for (const line of text.split("\n")) {
      if (line.trim()) this.sendLine(line.trim());
    }
  }

  /** @param {string} line */
  sendLine(line) {
    const verb = line.split(/\s/)[0].toLowerCase();
    if (verb === "isready" && this.searches.length > 0) {
      queueMicrotask(() => this.onLine("readyok"));
      return;
    }
    for (const search of this.searches) {
      const { urls } = search;
      if (verb === "ponderhit") {
        URL.revokeObjectURL(urls.ponderhit);
        search.pondering = false;
      } else if (verb === "stop" || verb === "quit" || search.endless || search.pondering) {
        URL.revokeObjectURL(urls.stop);
      }
    }
    if (verb === "quit") this.worker?.terminate();
    else if (verb === "go") this.startSearch(line);
    else this.worker?.postMessage({ line });
  }

  /** @param {string} line */
  startSearch(line) {
    const [stop, ponderhit] = [0, 1].map(() => URL.createObjectURL(new Blob(["."])));
    const urls = { stop, ponderhit };
    const endless = /\binfinite\b/i.test(line) || !/\s\d/.test(line);
    this.searches.push({ endless, pondering: /\bponder\b/i.test(line), urls });
    this.worker?.postMessage({ line, urls });
  }
}
