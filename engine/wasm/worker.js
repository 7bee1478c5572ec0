// Runs the WebAssembly module for tiaojia.js.

import createModule from "./module.js";

const millisecondsBetweenLooks = 30;

/** @type {Awaited<ReturnType<createModule>>} */
let module;
/** @type {Record<string, { url: string, looked: number, arrived: boolean }>} of the running search */
let signals = {};
let bestMove = "";

/**
 * Blocks, since the engine asks in the middle of a call.
 * @param {string | URL} url
 * @returns {Uint8Array | undefined}
 */
function download(url) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

/**
 * @param {string | URL} url
 * @param {string} path
 */
function downloadTo(url, path) {
  const bytes = download(url);
  if (bytes) module.FS.writeFile(path, bytes);
  return Boolean(bytes);
}

/** @param {string} command */
function hasArrived(command) {
  const signal = signals[command];
  if (!signal.arrived && performance.now() - signal.looked > millisecondsBetweenLooks) {
    signal.arrived = !download(signal.url);
    signal.looked = performance.now();
  }
  return signal.arrived;
}

/** @param {WebAssembly.Module} compiled */
async function start(compiled) {
  // Otherwise every search would seem to have been stopped.
  if (!download(URL.createObjectURL(new Blob(["."])))) {
    throw new Error("the engine must be allowed to read blob: addresses");
  }
  module = await new Promise((resolve, reject) => {
    createModule({
      instantiateWasm: (imports, done) => { WebAssembly.instantiate(compiled, imports).then(done, reject); },
      print: (line) => {
        if (line.startsWith("bestmove")) bestMove = line;
        else postMessage({ line });
      },
      downloadNetwork: (name) => downloadTo(new URL(`networks/${name}`, import.meta.url), name),
      hasArrived,
    }).then(resolve, reject);
  });
}

/**
 * An option that names a file takes a URL here.
 * @param {string} line
 */
function execute(line) {
  const [, head, option, url] =
    /^(\s*setoption\s+name\s+(VariantFile|EvalFile)\s+value\s+)(\w+:.*)/i.exec(line) ?? [];
  if (url && !downloadTo(url, option)) postMessage({ line: `info string error: cannot download ${url}` });
  else module.ccall("execute_line", null, ["string"], [url ? head + option : line]);
}

/**
 * @param {string} line
 * @param {Record<string, string>} urls each is revoked when its command arrives
 */
async function search(line, urls) {
  signals = Object.fromEntries(Object.entries(urls).map(([command, url]) =>
    [command, { url, looked: performance.now(), arrived: false }]));
  bestMove = "";
  execute(line);
  const isHeld = () => /\binfinite\b/i.test(line) || (/\bponder\b/i.test(line) && !hasArrived("ponderhit"));
  while (isHeld() && !hasArrived("stop")) {
    await new Promise((resolve) => { setTimeout(resolve, millisecondsBetweenLooks); });
  }
  postMessage({ line: bestMove, searchEnded: true });
}

/** @param {import("./tiaojia.js").Order} order */
async function obey({ compiled, line, urls, route, request = "" }) {
  if (compiled) await start(compiled);
  else if (line && urls) await search(line, urls);
  else if (line) execute(line);
  else if (route) {
    const answer = module.ccall("answer_request", "string", ["string", "string"], [route, request]);
    postMessage({ answer });
  }
}

let work = Promise.resolve();
addEventListener("message", ({ data }) => {
  work = work.then(() => obey(data)).catch((error) => postMessage({ failure: error.message ?? `${error}` }));
});
