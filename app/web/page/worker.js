// A worker, which decodes sounds and draws large SVGs.

import { Player } from "./player.js";

/** @typedef {{ file: string, bytes: Uint8Array } & ({ path: string } | { size: [number, number] })} Errand */
/** @typedef {{ cause: string } | { pixels: ArrayBuffer } | { rate: number, tempo: string, samples: ArrayBuffer }} Outcome */

/** @param {Player} player @param {Errand} errand @returns {Outcome} */
function run(player, errand) {
  if ("size" in errand) {
    player.pass(errand.file, errand.bytes);
    return player.exports.web_worker_draw(...errand.size) ? { pixels: player.answers[0] } : { cause: "" };
  }
  player.pass(errand.path, errand.file, errand.bytes);
  const rate = player.exports.web_worker_decode();
  return rate ? { rate, tempo: player.takeText(), samples: player.answers[0] } : { cause: player.takeText() };
}

/** @param {MessageEvent<{ module: WebAssembly.Module, errand: Errand }>} message */
self.onmessage = ({ data: { module, errand } }) => {
  // A copy for each errand gives a song's memory back, and a decoder that fails spoils nothing else.
  const player = new Player();
  try {
    player.begin(new WebAssembly.Instance(module, player.imports(module, {})));
    self.postMessage(run(player, errand), { transfer: player.answers });
  } catch (error) {
    self.postMessage({ cause: `the decoder failed on it: ${player.panic || error}` });
  }
};
