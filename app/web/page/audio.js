// The page's end of the sound: the context, its clock, and the way to the mixer.

import { Mixer } from "./mixer.js";

/** That of tunes and of most devices, so that little has to be resampled. */
const RATE = 48_000;
/** Without a worklet the mixer waits for the page's frames, so it mixes this many frames at a time. */
const FRAMES_MIXED_IN_PAGE = 4096;

export class Sound {
  context = new AudioContext({ sampleRate: RATE });
  #player;
  /** @type {(order: import("./mixer.js").Order, moved?: Transferable[]) => void} */
  #send = () => {};
  #secondsAhead = 0;
  #isSilent = true;
  /** The stocks that the game is waiting for. @type {Set<number>} */
  #awaited = new Set();

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.#player = player;
    // A browser makes no sound before a gesture, and a finger's counts only as it lifts.
    for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
      addEventListener(gesture, () => this.wake());
    }
  }

  wake() {
    if (!["running", "closed"].includes(this.context.state)) this.context.resume();
  }

  /** @param {WebAssembly.Module} module @param {(error: unknown) => void} fail */
  async connect(module, fail) {
    const { context } = this;
    if (context.audioWorklet) {
      await context.audioWorklet.addModule("worklet.js");
      const options = { numberOfInputs: 0, outputChannelCount: [2], processorOptions: [module] };
      const node = new AudioWorkletNode(context, "mixer", options);
      node.port.onmessage = ({ data }) => this.#release(data);
      node.onprocessorerror = fail;
      node.connect(context.destination);
      this.#send = (order, moved = []) => node.port.postMessage(order, moved);
      return;
    }
    // Only a secure page may have a worklet, and one from another computer of a home network is not.
    const mixer = new Mixer(module, (stock) => queueMicrotask(() => this.#release(stock)));
    mixer.begin(await WebAssembly.instantiate(module, mixer.imports), RATE);
    const node = context.createScriptProcessor(FRAMES_MIXED_IN_PAGE, 0, 2);
    let next = -Infinity;
    node.onaudioprocess = ({ playbackTime, outputBuffer }) => {
      // The stated time wavers, and each buffer has to join the last.
      if (Math.abs(playbackTime * RATE - next) > FRAMES_MIXED_IN_PAGE / 2) next = Math.round(playbackTime * RATE);
      mixer.fill(next, [outputBuffer.getChannelData(0), outputBuffer.getChannelData(1)]);
      next += FRAMES_MIXED_IN_PAGE;
    };
    node.connect(context.destination);
    this.#secondsAhead = (2 * FRAMES_MIXED_IN_PAGE) / RATE;
    this.#send = (order) => mixer.obey(order);
  }

  /**
   * Gives the mixer its copy of a sound, and then lets the game have its own.
   * @param {number} stock @param {number} rate @param {Float32Array} samples
   */
  stock(stock, rate, samples) {
    this.#awaited.add(stock);
    this.#send({ stock, rate, samples, tells: true }, [samples.buffer]);
    if (this.#isSilent) this.#release(stock);
  }

  /** @param {number} stock */
  #release(stock) {
    if (this.#awaited.delete(stock)) this.#player.exports.web_sound_stocked(stock);
  }

  /** @type {import("./player.js").Imports} */
  imports = {
    read_audio_clock: (times) => {
      const { contextTime = 0, performanceTime = 0 } = this.context.getOutputTimestamp();
      const { currentTime, baseLatency } = this.context;
      this.#player.doubles(times, 4).set([currentTime, baseLatency + this.#secondsAhead, contextTime, performanceTime]);
    },
    keep_silent_until: (silentUntil) => {
      this.#isSilent = true;
      this.#send({ silentUntil });
      // A worklet that is not running may never answer.
      for (const stock of this.#awaited) queueMicrotask(() => this.#release(stock));
    },
    mix_shifted_by: (shift) => {
      this.#isSilent = false;
      this.#send({ shift });
    },
    stock_sound: (stock, rate, frames) => {
      const samples = new Float32Array(this.#player.bytes(frames).slice().buffer);
      this.#send({ stock, rate, samples }, [samples.buffer]);
    },
    load_sound: (load, stock, keepsStock) => this.#send({ load, stock, keepsStock }),
    unload_sound: (unload) => this.#send({ unload }),
    send_command: (command) => this.#send({ command: this.#player.bytes(command).slice() }),
  };
}
