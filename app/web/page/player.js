// One running copy of the player's module, and how texts and arrays cross into it and out of it.

/** @typedef {Record<string, (...values: any[]) => unknown>} Imports */

export class Player {
  /** What the module has answered during the present call. @type {ArrayBuffer[]} */
  answers = [];
  /** Why the module has panicked, if it has. */
  panic = "";
  /** The module's functions. @type {Record<string, (...values: (number | boolean)[]) => number>} */
  exports = {};
  #memory = new WebAssembly.Memory({ initial: 0 });

  /**
   * What to instantiate the module with. Each place gives only the imports that its own part of the module calls.
   * @param {WebAssembly.Module} module
   * @param {Imports} own
   */
  imports(module, own) {
    /** @type {Imports} */
    const page = {
      milliseconds: () => performance.now(),
      log: (line) => console.log(this.text(line)),
      answer: (result) => this.answers.push(this.bytes(result).slice().buffer),
      note_panic: (message) => {
        this.panic = this.text(message);
      },
      ...own,
    };
    for (const { name } of WebAssembly.Module.imports(module)) {
      page[name] ??= () => {
        throw new Error(`${name} cannot be called here`);
      };
    }
    return { page };
  }

  /** @param {WebAssembly.Instance} instance */
  begin(instance) {
    this.exports = /** @type {any} */ (instance.exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    this.exports.web_begin();
  }

  /** The bytes of a span, which last until the module is next called. @param {number} span */
  bytes(span) {
    const [start, length] = new Uint32Array(this.#memory.buffer, span >>> 0, 2);
    return new Uint8Array(this.#memory.buffer, start, length);
  }

  /** @param {number} span */
  text(span) {
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.bytes(span));
  }

  /** @param {number} address @param {number} count */
  floats(address, count) {
    return new Float32Array(this.#memory.buffer, address >>> 0, count);
  }

  /** @param {number} address @param {number} count */
  doubles(address, count) {
    return new Float64Array(this.#memory.buffer, address >>> 0, count);
  }

  /** Leaves texts and arrays for the module to take. @param {(string | Uint8Array)[]} items */
  pass(...items) {
    for (const item of items) {
      const bytes = typeof item === "string" ? new TextEncoder().encode(item) : item;
      // Making room can replace the buffer, so it comes first.
      const room = this.exports.web_room(bytes.length) >>> 0;
      new Uint8Array(this.#memory.buffer).set(bytes, room);
    }
  }

  /** @param {Float32Array} samples Left and right in turn. */
  passSound(samples) {
    this.floats(this.exports.web_room_for_frames(samples.length / 2), samples.length).set(samples);
  }

  takeText() {
    return new TextDecoder().decode(this.answers.shift());
  }
}
