// Asking the server. Hanging up cancels the work there.

import { byId, data, say } from "./page.js";

const LARGEST_FILE = 2 ** 20;
const LOOK_MS = 400;
const QUIET_MS = 300; // work that is over sooner shows no progress bar

let asking = 0; // `data-asking` is on the body until the last answer is whole

/** One thing that is asked again and again. Each new run cancels the one before. */
export class Task {
  #running = null;

  constructor(busy = null) {
    this.busy = busy;
    busy?.querySelector("button")?.addEventListener("click", () => this.cancel());
  }

  get isRunning() {
    return Boolean(this.#running);
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
    this.busy?.classList.remove("shown");
  }

  /** `handlers` has a function for each type of event. True if the work came to its end. */
  async run(path, request, handlers) {
    this.cancel();
    const running = (this.#running = new AbortController());
    const began = performance.now();
    let progress = {};
    try {
      for await (const event of events(path, request, running.signal)) {
        if (running.signal.aborted) break;
        if (event.type !== "progress") handlers[event.type]?.(event);
        progress = event.type === "progress" ? { ...progress, ...event } : {};
        if (!running.signal.aborted) this.#show(progress, performance.now() - began);
      }
      return !running.signal.aborted;
    } finally {
      if (this.#running === running) this.#running = null;
      if (!this.#running) this.busy?.classList.remove("shown");
    }
  }

  #show({ done = null, work = say("WORKING") }, elapsed) {
    if (!this.busy || elapsed < QUIET_MS) return;
    const bar = this.busy.querySelector("progress");
    const seconds = Math.floor(elapsed / 1000);
    if (done === null) bar.removeAttribute("value");
    else bar.value = done;
    this.busy.querySelector("span").textContent = seconds < 2 ? work : say("WORKING_FOR", { work, seconds });
    this.busy.classList.add("shown");
  }
}

async function* events(path, request, signal) {
  document.body.toggleAttribute("data-asking", ++asking > 0);
  try {
    const sent = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request), signal };
    const response = await fetch(`${path}?lang=${data.lang}`, sent);
    if (!response.ok) return yield { type: "problem", text: await response.text() };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop();
      yield* lines.map((line) => JSON.parse(line));
    }
  } catch {
    if (!signal.aborted) byId("offline").hidden = false;
  } finally {
    document.body.toggleAttribute("data-asking", --asking > 0);
  }
}

/** Call `refresh` when the server is back after a break, and when the game's file has been saved. */
export async function follow(refresh, isWatching = () => false) {
  let stamp = data.stamp;
  for (const offline = byId("offline"); ; ) {
    await new Promise((wake) => setTimeout(wake, LOOK_MS));
    if (offline.hidden && !isWatching()) continue;
    const latest = await fetch("/api/stamp").then((response) => response.json()).catch(() => null);
    const isNews = latest !== null && (latest !== stamp || !offline.hidden);
    offline.hidden = latest !== null;
    stamp = latest ?? stamp;
    if (isNews) refresh();
  }
}

/** Send the file that was chosen in `input`. Its bytes go as they are, because the server knows more encodings. */
export async function upload(input, path, request, handlers) {
  const [file] = input.files;
  if (!file) return;
  const bytes = file.size <= LARGEST_FILE && new Uint8Array(await file.arrayBuffer());
  input.value = ""; // so that the same file can be chosen again
  if (!bytes) return handlers.problem({ text: say("FILE_TOO_LARGE") });
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  await new Task().run(path, { ...request, name: file.name, data: packed }, handlers);
}
