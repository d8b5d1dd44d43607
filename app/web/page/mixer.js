// The mixer's end of the sound. It runs in the audio worklet, or in the page where a browser allows none.

import { Player } from "./player.js";

/**
 * @typedef {{ silentUntil: number } | { shift: number } | { command: Uint8Array } | { unload: number }
 *   | { load: number, stock: number, keepsStock: boolean }
 *   | { stock: number, rate: number, samples: Float32Array, tells?: boolean }} Order
 */

/** So many samples of a new sound are taken in for each frame that is mixed, which leaves most of the time for mixing. */
const STOCKING_PACE = 1024;

export class Mixer {
  #player = new Player();
  /** The mixer's frames less the context's, unless it is keeping silent. @type {number | undefined} */
  #shift;
  /** What is still to be taken in of each stock. @type {Map<number, { samples: Float32Array, tells?: boolean }>} */
  #arriving = new Map();
  #tellStocked;

  /**
   * @param {WebAssembly.Module} module
   * @param {(stock: number) => void} tellStocked
   */
  constructor(module, tellStocked) {
    this.#tellStocked = tellStocked;
    this.imports = this.#player.imports(module, {});
  }

  /** @param {WebAssembly.Instance} instance @param {number} rate */
  begin(instance, rate) {
    this.#player.begin(instance);
    this.#player.exports.web_mixer_open(rate);
  }

  /** @param {Order} order */
  obey(order) {
    const calls = this.#player.exports;
    if ("silentUntil" in order) {
      this.#shift = undefined;
      calls.web_mixer_skip_to(order.silentUntil);
      for (const stock of this.#arriving.keys()) this.#takeIn(stock, Infinity);
    } else if ("shift" in order) {
      this.#shift = order.shift;
    } else if ("command" in order) {
      this.#player.pass(order.command);
      calls.web_mixer_command();
    } else if ("unload" in order) {
      calls.web_mixer_unload(order.unload);
    } else if ("load" in order) {
      this.#takeIn(order.stock, Infinity);
      calls.web_mixer_load(order.load, order.stock, order.keepsStock);
    } else {
      calls.web_mixer_begin_stock(order.stock, order.rate, order.samples.length / 2);
      this.#arriving.set(order.stock, order);
    }
  }

  /** @param {number} frame The context's. @param {Float32Array[]} sides */
  fill(frame, [left, right]) {
    const [oldest] = this.#arriving.keys();
    this.#takeIn(oldest, left.length * STOCKING_PACE);
    if (this.#shift === undefined) {
      left.fill(0);
      right.fill(0);
      return;
    }
    const mixed = this.#player.floats(
      this.#player.exports.web_mixer_fill(frame + this.#shift, left.length),
      2 * left.length,
    );
    for (let index = 0; index < left.length; index++) {
      left[index] = mixed[2 * index];
      right[index] = mixed[2 * index + 1];
    }
  }

  /** @param {number} stock @param {number} most */
  #takeIn(stock, most) {
    const arriving = this.#arriving.get(stock);
    if (!arriving) return;
    const SLICE = 1 << 17;
    for (let taken = 0; taken < most && arriving.samples.length > 0; taken += SLICE) {
      this.#player.passSound(arriving.samples.subarray(0, SLICE));
      this.#player.exports.web_mixer_add_to_stock(stock);
      arriving.samples = arriving.samples.subarray(SLICE);
    }
    if (arriving.samples.length > 0) return;
    this.#arriving.delete(stock);
    if (arriving.tells) this.#tellStocked(stock);
  }
}
