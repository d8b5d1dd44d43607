// Fetching the export's files.

/**
 * What `game.json` holds.
 * @typedef {object} Listing
 * @property {Record<string, number>} downloads The length of each file to fetch.
 * @property {[string, number][]} files The paths and lengths of the files in `game.data`.
 * @property {string[]} plugins Their entry points.
 */

/** @param {string} name */
async function request(name) {
  // The host is asked each time, so that no file of an earlier upload is mixed with those of a later one.
  const response = await fetch(name, { cache: "no-cache" }).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(`${name} could not be downloaded${response ? ` (status ${response.status})` : ""}`);
}

/** @param {(share: number) => void} showProgress */
export async function download(showProgress) {
  /** @type {Listing} */
  const listing = await (await request("game.json")).json();
  const total = Object.values(listing.downloads).reduce((sum, length) => sum + length);
  let received = 0;

  /** A host that compresses states no length, or the wrong one, so the listing's are used. @param {string} name */
  async function bytesOf(name) {
    const bytes = new Uint8Array(listing.downloads[name] ?? 0);
    if (bytes.length === 0) return bytes;
    let length = 0;
    /** @param {Uint8Array} chunk */
    const write = (chunk) => {
      if (length + chunk.length <= bytes.length) bytes.set(chunk, length);
      length += chunk.length;
      received += chunk.length;
      showProgress(received / total);
    };
    await (await request(name)).body?.pipeTo(new WritableStream({ write }));
    if (length === bytes.length) return bytes;
    throw new Error(`${name} has ${length} bytes and not ${bytes.length}; upload the whole export again`);
  }

  // Compiling as it arrives would need the host to name the right type.
  const compiled = bytesOf("player.wasm").then((bytes) => WebAssembly.compile(bytes));
  const [module, data, font] = await Promise.all([compiled, bytesOf("game.data"), bytesOf("fallback.otf")]);
  return { listing, module, data, font };
}
