// The workers, and the errands that wait for them.

/** Each holds a whole song while it decodes it. */
const MOST_WORKERS = 4;

export class Errands {
  begun = 0;
  done = 0;
  /** @type {Worker[]} */
  #idle;
  /** @type {{ number: number, errand: import("./worker.js").Errand }[]} */
  #waiting = [];
  #player;
  #module;
  #sound;

  /**
   * @param {import("./player.js").Player} player
   * @param {WebAssembly.Module} module
   * @param {import("./audio.js").Sound} sound
   * @param {(error: unknown) => void} fail
   */
  constructor(player, module, sound, fail) {
    this.#player = player;
    this.#module = module;
    this.#sound = sound;
    const length = Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), MOST_WORKERS);
    this.#idle = Array.from({ length }, () => new Worker("worker.js", { type: "module" }));
    for (const worker of this.#idle) worker.onerror = () => fail("worker.js could not be started");
  }

  /** @param {number} number @param {import("./worker.js").Errand} errand */
  #add(number, errand) {
    this.begun++;
    this.#waiting.push({ number, errand });
    this.#handOut();
  }

  #handOut() {
    const [worker] = this.#idle;
    const next = worker && this.#waiting.shift();
    if (!next) return;
    this.#idle.shift();
    worker.onmessage = ({ data }) => {
      this.done++;
      this.#idle.push(worker);
      this.#handOut();
      this.#take(next.number, data);
    };
    worker.postMessage({ module: this.#module, errand: next.errand }, [next.errand.bytes.buffer]);
  }

  /** @param {number} number @param {import("./worker.js").Outcome} outcome */
  #take(number, outcome) {
    const player = this.#player;
    if ("cause" in outcome) {
      player.pass(outcome.cause);
      player.exports.web_errand_failed(number);
    } else if ("pixels" in outcome) {
      player.pass(new Uint8Array(outcome.pixels));
      player.exports.web_drawing_drawn(number);
    } else {
      const samples = new Float32Array(outcome.samples);
      player.pass(outcome.tempo);
      player.passSound(samples);
      player.exports.web_sound_decoded(number, outcome.rate);
      this.#sound.stock(number, outcome.rate, samples);
    }
  }

  /** @param {number} file @param {number} bytes */
  #file(file, bytes) {
    return { file: this.#player.text(file), bytes: this.#player.bytes(bytes).slice() };
  }

  /** @type {import("./player.js").Imports} */
  imports = {
    decode_in_worker: (number, path, file, bytes) =>
      this.#add(number, { path: this.#player.text(path), ...this.#file(file, bytes) }),
    draw_in_worker: (number, width, height, file, bytes) =>
      this.#add(number, { size: [width, height], ...this.#file(file, bytes) }),
  };
}
