// Save data, in the site's local storage.

/** @param {import("./player.js").Player} player @returns {import("./player.js").Imports} */
export function storageImports(player) {
  /** A browser may have no room, or may keep a game in another site's frame from storing anything. @param {() => number} use */
  function attempt(use) {
    try {
      return use();
    } catch (error) {
      player.pass(String(error));
      return -1;
    }
  }
  return {
    read_item: (key) =>
      attempt(() => {
        const value = localStorage.getItem(player.text(key));
        if (value !== null) player.pass(value);
        return Number(value !== null);
      }),
    write_item: (key, value) =>
      attempt(() => {
        localStorage.setItem(player.text(key), player.text(value));
        return 1;
      }),
  };
}
