// Text for the game's fields. It goes through an unseen field of the page, which brings up a phone's keyboard.

/** The field is never empty, or there would be nothing for Backspace to take. */
const RESTING = " ";

/**
 * @param {import("./player.js").Player} player
 * @param {HTMLCanvasElement} canvas
 * @returns {import("./player.js").Imports}
 */
export function typingImports(player, canvas) {
  const [field] = document.getElementsByTagName("input");
  let [known, isWanted] = [RESTING, false];
  field.value = RESTING;

  /** @param {InputEvent | CompositionEvent} event */
  function passChange(event) {
    const [before, now] = [[...known], [...field.value]];
    const differs = before.findIndex((letter, index) => letter !== now[index]);
    const kept = differs < 0 ? before.length : differs;
    const added = now.slice(kept).join("");
    const isInput = event instanceof InputEvent;
    player.pass(
      "\b".repeat(before.length - kept) + (isInput && event.inputType === "insertFromPaste" ? added.trim() : added),
    );
    player.exports.web_typed();
    if (!(isInput && event.isComposing)) field.value = RESTING;
    known = field.value;
  }
  field.addEventListener("input", (event) => passChange(/** @type {InputEvent} */ (event)));
  field.addEventListener("compositionend", passChange);
  // The press has taken the focus from the field, and a phone shows its keyboard only for a gesture.
  canvas.addEventListener("click", () => {
    if (isWanted) field.focus();
  });

  return {
    want_typing: (wanted) => {
      isWanted = wanted;
      (wanted ? field : canvas).focus();
    },
    copy_text: (text) => navigator.clipboard?.writeText(player.text(text)).catch(console.log),
  };
}
