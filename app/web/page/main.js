// The page: loading the game, running its frames, and what is shown over it.

import { Sound } from "./audio.js";
import { download } from "./download.js";
import { Errands } from "./errands.js";
import { listen } from "./input.js";
import { Painter } from "./painter.js";
import { Player } from "./player.js";
import { socketImports } from "./sockets.js";
import { storageImports } from "./storage.js";
import { typingImports } from "./typing.js";

/** The share of the progress bar that is the download. The rest is decoding. */
const DOWNLOAD_SHARE = 0.8;
const STAGES = ["loading", "playing", "ended"];

const [canvas] = document.getElementsByTagName("canvas");
const [bar] = document.getElementsByTagName("progress");
const [again] = document.getElementsByTagName("button");
const [cover, notice, hint] = ["cover", "notice", "hint"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const player = new Player();
const running = new AbortController();
const { signal } = running;

/** @param {string} stage */
function show(stage) {
  if (document.body.dataset.stage === stage) return;
  document.body.dataset.stage = stage;
  cover.hidden = stage === "playing";
  bar.hidden = stage !== "loading";
  again.hidden = cover.hidden || stage === "loading";
}

/** @param {unknown} error */
function fail(error) {
  if (signal.aborted) return;
  running.abort();
  console.error(error);
  const cause = error instanceof Error || error instanceof ErrorEvent ? error.message : error;
  notice.textContent = `The game has stopped: ${player.panic || cause}`;
  show("failed");
}

/** @param {number} hasWorked What a call gave that answers why it has not. */
function check(hasWorked) {
  if (!hasWorked) throw new Error(player.takeText());
}

/** Starts the game again. @param {{ scene?: string, set?: string[], autoplay?: boolean, replay?: string[] }} options */
function play(options = {}) {
  player.pass(JSON.stringify(options));
  check(player.exports.web_start_again());
  show("loading");
}

function report() {
  player.exports.web_report();
  return JSON.parse(player.takeText());
}

/** @param {DragEvent} event */
async function playDropped(event) {
  event.preventDefault();
  const file = event.dataTransfer?.files[0];
  try {
    if (file) play({ replay: [file.name, await file.text()] });
  } catch (error) {
    alert(error instanceof Error ? error.message : error);
  }
}

function followFullscreen() {
  if (!signal.aborted) player.exports.web_fullscreen(Boolean(document.fullscreenElement));
}

/** @param {boolean} isWanted */
async function setFullscreen(isWanted) {
  await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
}

async function start() {
  const [sound, painter] = [new Sound(player), new Painter(player, canvas)];
  signal.addEventListener("abort", () => sound.context.close());
  const { listing, module, data, font } = await download((share) => {
    bar.value = DOWNLOAD_SHARE * share;
  });
  const errands = new Errands(player, module, sound, fail);
  const imports = { ...sound.imports, ...painter.imports, ...errands.imports, ...storageImports(player) };
  Object.assign(imports, socketImports(player), typingImports(player, canvas));
  imports.set_fullscreen = (isWanted) => setFullscreen(isWanted).catch(followFullscreen);
  player.begin(await WebAssembly.instantiate(module, player.imports(module, imports)));
  await sound.connect(module, fail);
  painter.begin();

  const calls = player.exports;
  for (const entry of listing.plugins) {
    if (!calls[entry]) throw new Error(`player.wasm has no ${entry}`);
    calls.web_add_plugin(calls[entry]());
  }
  player.pass(JSON.stringify(listing.files), data, font);
  check(calls.web_open(sound.context.sampleRate));
  listen(player, canvas, signal);
  document.addEventListener("fullscreenchange", followFullscreen);
  document.addEventListener("visibilitychange", () => (document.hidden ? calls.web_hide() : sound.wake()), { signal });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", playDropped, { signal });
  Object.assign(window, { beatwright: { play, report } });

  /** @param {number} due */
  function frame(due) {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    if (document.hidden) return;
    show(STAGES[calls.web_frame(due, ...painter.fit())]);
    hint.hidden = sound.context.state === "running";
    if (!bar.hidden)
      bar.value = Math.max(
        bar.value,
        1 - ((1 - DOWNLOAD_SHARE) * (errands.begun - errands.done)) / (errands.begun + 1),
      );
  }
  requestAnimationFrame(frame);
}

notice.textContent = "";
again.onclick = () => location.reload();
// A module that has trapped is in no state to be called again.
addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && fail(error));
show("loading");
start().catch(fail);
