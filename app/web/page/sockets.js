// WebSockets, for joining a network game.

/** @param {import("./player.js").Player} player @returns {import("./player.js").Imports} */
export function socketImports(player) {
  /** @type {Map<number, WebSocket>} */
  const sockets = new Map();

  /** @param {number} id @param {string} cause */
  function tellClosed(id, cause) {
    sockets.delete(id);
    player.pass(cause);
    player.exports.web_socket_closed(id);
  }

  /** @param {number} id @param {string} url */
  function open(id, url) {
    const socket = new WebSocket(url);
    // A browser keeps the reason for a failure from the page.
    let cause = "the browser could not connect";
    sockets.set(id, socket);
    socket.onopen = () => {
      cause = "the connection was closed";
      player.exports.web_socket_opened(id);
    };
    socket.onmessage = ({ data, timeStamp }) => {
      player.pass(String(data));
      player.exports.web_socket_message(id, timeStamp);
    };
    socket.onclose = ({ reason }) => sockets.has(id) && tellClosed(id, reason || cause);
  }

  return {
    open_socket: (id, url) => {
      try {
        open(id, player.text(url));
      } catch (error) {
        const isMixed = error instanceof DOMException && error.name === "SecurityError";
        tellClosed(id, isMixed ? "a page at an https address can join only a wss address" : String(error));
      }
    },
    send_on_socket: (id, message) => {
      const socket = sockets.get(id);
      if (socket?.readyState === WebSocket.OPEN) socket.send(player.text(message));
    },
    close_socket: (id) => {
      sockets.get(id)?.close();
      sockets.delete(id);
    },
  };
}
