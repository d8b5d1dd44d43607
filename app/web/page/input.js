// Keys, the mouse, fingers and controllers, each with the time at which the browser says that it happened.

/** Controllers send no events. Looking more often than frames come catches a quick tap. */
const PAD_PERIOD_MS = 4;
/** Each `MouseEvent.button` as a bit of `MouseEvent.buttons`. */
const BUTTON_BITS = [1, 4, 2, 8, 16];
/** @type {["pointerdown" | "pointermove" | "pointerup" | "pointercancel", number][]} */
const POINTER_PHASES = [
  ["pointerdown", 0],
  ["pointermove", 1],
  ["pointerup", 2],
  ["pointercancel", 2],
];

/**
 * @param {import("./player.js").Player} player
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal Ends the listening.
 */
export function listen(player, canvas, signal) {
  const calls = player.exports;
  const options = { signal };

  /** @param {KeyboardEvent} event */
  function key(event) {
    const isTheBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.code);
    const isText = event.target instanceof HTMLInputElement && !/^(Arrow|Tab|Home|End|Page)/.test(event.key);
    if (!isTheBrowsers && !isText && !(event.target instanceof HTMLButtonElement)) event.preventDefault();
    if (event.repeat) return;
    player.pass(event.code);
    calls.web_focus(event.timeStamp, true);
    calls.web_key(event.timeStamp, event.type === "keydown");
  }
  addEventListener("keydown", key, options);
  addEventListener("keyup", key, options);

  for (const [type, phase] of POINTER_PHASES) {
    /** @param {PointerEvent} event */
    const point = ({ timeStamp, clientX, clientY, pointerId, pointerType, button, buttons, isTrusted }) => {
      if (type === "pointerdown") {
        // In a frame of another page, the press that brings the focus is the game's too.
        canvas.focus();
        calls.web_focus(timeStamp, true);
        if (isTrusted) canvas.setPointerCapture(pointerId);
      }
      if (pointerType !== "mouse") calls.web_touch(timeStamp, clientX, clientY, pointerId, phase);
      else calls.web_mouse(timeStamp, clientX, clientY, button, (buttons & BUTTON_BITS[button]) !== 0);
    };
    canvas.addEventListener(type, point, options);
  }
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);

  addEventListener("focus", (event) => calls.web_focus(event.timeStamp, true), options);
  addEventListener("blur", (event) => calls.web_focus(event.timeStamp, false), options);
  // A phone that goes to another app hides the page without taking the focus from it.
  const followFocus = () => calls.web_focus(performance.now(), document.hasFocus() && !document.hidden);
  document.addEventListener("visibilitychange", followFocus, options);
  canvas.focus();
  followFocus();

  /** The stamp of each controller's state when it was last passed on. @type {Map<number, number>} */
  const stamps = new Map();
  function lookAtPads() {
    for (const pad of navigator.getGamepads()) {
      if (!pad || stamps.get(pad.index) === pad.timestamp) continue;
      stamps.set(pad.index, pad.timestamp);
      const stamp = Math.min(pad.timestamp, performance.now());
      for (const [button, { value }] of pad.buttons.entries()) calls.web_pad_button(stamp, pad.index, button, value);
      for (const [axis, value] of pad.axes.entries()) calls.web_pad_axis(stamp, pad.index, axis, value);
    }
  }
  const watchPads = () => {
    const timer = setInterval(lookAtPads, PAD_PERIOD_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  };
  if (hasPad()) watchPads();
  else addEventListener("gamepadconnected", watchPads, { signal, once: true });
  addEventListener("gamepaddisconnected", (event) => calls.web_pad_gone(event.timeStamp, event.gamepad.index), options);
}

function hasPad() {
  // Asking fails in a page that is not secure, or in a frame that is not allowed controllers.
  try {
    return navigator.getGamepads().some(Boolean);
  } catch {
    return false;
  }
}
