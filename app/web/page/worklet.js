// The audio thread, which no slow frame of the page can hold up.

import { Mixer } from "./mixer.js";

class MixerProcessor extends AudioWorkletProcessor {
  #mixer;

  /** @param {{ processorOptions: WebAssembly.Module[] }} options */
  constructor({ processorOptions: [module] }) {
    super();
    this.#mixer = new Mixer(module, (stock) => this.port.postMessage(stock));
    this.#mixer.begin(new WebAssembly.Instance(module, this.#mixer.imports), sampleRate);
    this.port.onmessage = ({ data }) => this.#mixer.obey(data);
  }

  /** @param {Float32Array[][]} _inputs @param {Float32Array[][]} outputs */
  process(_inputs, [sides]) {
    this.#mixer.fill(currentFrame, sides);
    return true;
  }
}

registerProcessor("mixer", MixerProcessor);
