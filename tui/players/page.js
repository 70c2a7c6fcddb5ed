// The server cannot know by which address a player reaches it, so the page works out where its socket is.
const address = new URL("ws", location.href);
address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
document.getElementById("terminal").dataset.sessionWebsocketUrl = address.href;

// The terminal measures its font once, so it must not start before the font is here.
const start = window.onload;
window.onload = async (event) => {
  await document.fonts.load('16px "Roboto Mono"').catch(() => {});
  start(event);
  document.querySelector("#terminal textarea").focus();
};
