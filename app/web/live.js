"use strict";
// Shows what the server sends, and sends back what is tapped. It knows no rule, and nothing of either game.

const SILENCE_MS = 2500; // the server sends something every second
const RETRY_MS = 500;
const DOUBLE_TAP_MS = 300; // the second tap of two must not land on whatever the first has put under the finger
const MOST_RECEIPTS = 12;
const BIG_SCREEN = matchMedia("(min-width: 100rem)"); // nobody is there to scroll it

const byId = (id) => document.getElementById(id);
const inputsOf = (part) => [...part.querySelectorAll("input")];
const isTyped = (input) => input.value !== input.defaultValue;
const { fight, page } = document.body.dataset;
const drawn = new Map(); // the HTML of each part
let first = Number(document.body.dataset.first);
let follow = recall("follow") ?? "";
let connection;

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`${key}: ${fight}`));
  } catch {
    return null; // the browser keeps nothing for this site
  }
}

function keep(key, value) {
  try {
    localStorage.setItem(`${key}: ${fight}`, JSON.stringify(value));
  } catch {}
}

async function ask(path, body) {
  const posting = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { ...posting, signal: AbortSignal.timeout(8000) });
  if (!response.ok) throw new Error(await response.text(), { cause: "refused" });
  return response.json();
}

// Drawing

// What is unfolded, typed or focused stays so.
function draw(id, html) {
  if (drawn.get(id) === html) return;
  drawn.set(id, html);
  const part = byId(id);
  const open = [...part.querySelectorAll("details[open]")].map((each) => each.id);
  const typed = inputsOf(part).filter(isTyped);
  const focused = part.contains(document.activeElement) && document.activeElement.closest("[id]").id;
  part.innerHTML = html;
  for (const each of open) byId(each)?.setAttribute("open", "");
  for (const each of typed) if (byId(each.id)) byId(each.id).value = each.value;
  if (focused) {
    const again = byId(focused)?.matches("details") ? byId(focused).firstElementChild : byId(focused);
    (again && again !== part ? again : part.querySelector("h2"))?.focus({ preventScroll: true });
  }
}

// The newest is at the top. A reader who has scrolled down keeps his place.
function drawLog(entries, isWhole) {
  const [log, pane] = [byId("log"), byId("log-pane")];
  const lineOf = (number) => log.querySelector(`[data-entry="${number}"]`);
  const topOf = (line) => line.getBoundingClientRect().top - pane.getBoundingClientRect().top;
  const reading = pane.scrollTop > 0 && [...log.children].find((line) => topOf(line) >= 0);
  const top = reading && topOf(reading);
  if (isWhole) log.replaceChildren();
  for (const [number, html] of Object.entries(entries)) {
    lineOf(number)?.remove();
    const older = [...log.children].find((line) => Number(line.dataset.entry) < Number(number));
    (older ?? log).insertAdjacentHTML(older ? "beforebegin" : "beforeend", html);
  }
  const again = reading && lineOf(reading.dataset.entry);
  if (again) pane.scrollTop += topOf(again) - top;
}

function showPane(id) {
  for (const pane of document.querySelectorAll(".pane")) pane.classList.toggle("shown", pane.id === id);
  for (const tab of document.querySelectorAll("[data-pane]")) tab.setAttribute("aria-pressed", tab.dataset.pane === id);
}

function sayTrouble(text) {
  if (byId("trouble").textContent !== text) byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
  document.body.classList.toggle("adrift", Boolean(text));
}

// Receipts: the last head hash of each visit. One that the log no longer has is kept for good.

const receipts = recall("receipts") ?? [];
let receipt;

function checkReceipt(hash) {
  const last = receipts.at(-1);
  if (!last || last.head === hash) return;
  last.broken = true;
  receipt = null;
  byId("receipts").open = true;
  const cause = "The log was changed, or this is another fight of the same name.";
  notify(`Entry ${last.entry} is not as this page last saw it. ${cause} Your receipt is under Log.`);
}

function keepReceipt(entry, head) {
  if (!receipt && receipts.at(-1)?.head === head) receipt = receipts.at(-1);
  if (!receipt) receipts.push((receipt = {}));
  Object.assign(receipt, { entry, head });
  if (receipts.length > MOST_RECEIPTS) receipts.splice(receipts.findIndex((each) => !each.broken), 1);
  keep("receipts", receipts);
  byId("head").textContent = head;
  const line = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const quoted = /^[\w .-]+$/.test(fight) ? `"${fight}"` : "FIGHT"; // it may be pasted into a shell
  const lines = [...receipts].reverse().flatMap((each) => [
    line(each.broken ? "mark" : "b", `Entry ${each.entry}${each.broken ? ", no longer in the log" : ""}`),
    line("code", `phasekeeper verify ${quoted} --head ${each.head}`),
  ]);
  byId("kept").replaceChildren(...lines);
}

// Following the fight

function take(news) {
  const isWhole = "receipt" in news;
  const wasYours = document.querySelector(".yours");
  for (const [id, html] of Object.entries(news.parts)) draw(id, html);
  drawLog(news.entries, isWhole);
  if (news.parts.turn && BIG_SCREEN.matches) document.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  if (isWhole) checkReceipt(news.receipt);
  keepReceipt(news.version, news.head);
  if (!wasYours && document.querySelector(".yours") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  sayTrouble("");
  drawMenu();
  drawWhy();
}

// Server-sent events, read with `fetch`, which unlike EventSource tells why a stream was refused.
async function listen() {
  connection?.abort();
  const own = (connection = new AbortController());
  let trouble = "Out of touch. These figures may be old. Reconnecting…";
  let watchdog = setTimeout(() => own.abort(), SILENCE_MS * 2);
  try {
    const query = new URLSearchParams({ first, follow, receipt: receipts.at(-1)?.entry ?? 0 });
    const response = await fetch(`events?${query}`, { signal: own.signal });
    if (!response.ok) throw new Error((trouble = `Out of touch. ${await response.text()}`));
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => own.abort(), SILENCE_MS);
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop();
      for (const each of events) if (each.startsWith("data: ")) take(JSON.parse(each.slice(6)));
    }
  } catch {} // however it ended, the page is out of touch
  clearTimeout(watchdog);
  own.abort();
  if (connection !== own) return;
  sayTrouble(trouble);
  setTimeout(() => connection === own && listen(), RETRY_MS);
}

// Why. The address holds the entry, so Back closes it.

async function drawWhy() {
  const hash = location.hash;
  const entry = /^#e(\d{1,9})$/.exec(hash)?.[1];
  if (!entry) return byId("sheet").close();
  const found = await ask(`why?entry=${entry}`).catch(() => null);
  if (location.hash !== hash) return;
  draw("why", found?.html ?? "<p>Out of touch. This entry cannot be shown just now.</p>");
  if (!byId("sheet").open) byId("sheet").showModal();
}

// Playing

let menu = { at: {}, after: 0 }; // as it is on the screen
let wanted = {};
let asked = 0;
let refused;

// While anything is awaited, the menu takes no tap.
const awaited = new Set(["menu"]);

function setAwaited(what, isAwaited) {
  if (isAwaited) awaited.add(what);
  else awaited.delete(what);
  byId("menu").ariaBusy = awaited.size ? "true" : null;
}

async function drawMenu() {
  if (!byId("menu")) return;
  const own = ++asked;
  const found = await ask(`menu?${new URLSearchParams(wanted)}`).catch(() => null);
  if (own !== asked) return;
  if (!found) return setTimeout(() => own === asked && go({}), RETRY_MS * 2);
  if (found.at.menu !== menu.at.menu) byId("play-pane").scrollTop = 0;
  [menu, wanted] = [found, found.at];
  draw("menu", found.html);
  byId("menu").dataset.after = found.after;
  setAwaited("menu", false);
}

function go(choices) {
  wanted = Object.keys(choices).length ? { who: menu.who, ...choices } : {};
  setAwaited("menu", true);
  return drawMenu();
}

function notify(text, command) {
  refused = command;
  byId("notice").firstElementChild.textContent = text;
  byId("notice").hidden = !text;
  byId("ask").hidden = !command;
}

// A tap that may not have arrived is sent again under the same id, and so is played once.
async function send(command, asking = false) {
  const tap = { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), after: menu.after, command, ask: asking };
  const post = () => ask("send", tap);
  setAwaited("answer", true);
  try {
    const outcome = await post().catch((error) => (error.cause ? Promise.reject(error) : post()));
    notify(outcome.message ?? "", outcome.may_ask && command);
    if (!outcome.message) wanted = {};
  } catch (error) {
    notify(error.cause ? error.message : "No answer came. Look at the log before you send that again.");
  }
  byId("sheet").close();
  go(wanted);
  setAwaited("answer", false);
}

// `control` is a button or a form.
async function act(control) {
  if (document.body.classList.contains("adrift")) return notify("Nothing can be sent while the page is out of touch.");
  if (awaited.size) return;
  setAwaited("pause", true);
  setTimeout(setAwaited, DOUBLE_TAP_MS, "pause", false);
  notify("");
  // A figure that is typed but not yet set still counts: it is set, and the same button is then tapped.
  const figures = document.querySelector("#menu .figures");
  if (!control.id || !figures || !inputsOf(figures).some(isTyped)) return use(control);
  figures.closest("details")?.setAttribute("open", "");
  if (!figures.reportValidity()) return;
  const { after } = menu;
  await use(figures);
  if (!awaited.has("menu") && menu.after === after && byId(control.id)) use(byId(control.id));
}

function use(control) {
  const { send: command, go: choices } = control.dataset;
  const given = inputsOf(control).filter((input) => input.value.trim());
  const written = ({ dataset, value }) => (dataset.kind === "text" ? `"${value.replace(/["“”]/g, "$&$&")}"` : value.trim());
  const words = given.flatMap((input) => [input.dataset.word, written(input)]);
  if (command) return send([command, ...words].filter(Boolean).join(" "));
  const next = JSON.parse(choices);
  for (const input of given) next[input.dataset.word] = `${next[input.dataset.word] ?? ""} ${written(input)}`.trim();
  return go(next);
}

const BUTTONS = {
  earlier() {
    first = Math.max(1, first - Number(page));
    byId("earlier").hidden = first === 1;
    listen();
  },
  withdraw: () => ask("withdraw", {}).catch(() => notify("That could not be taken back. Tell the GM.")),
  ask: () => awaited.has("answer") || send(refused, true),
  dismiss: () => notify(""),
  close: () => byId("sheet").close(),
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.send || button?.dataset.go) act(button);
  else if (button?.dataset.pane) showPane(button.dataset.pane);
  else if (button?.dataset.follow) {
    keep("follow", (follow = button.dataset.follow));
    listen();
  } else BUTTONS[button?.id]?.();
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target);
});
byId("sheet").addEventListener("close", () => location.hash && history.replaceState(null, "", location.pathname));
addEventListener("hashchange", drawWhy);
addEventListener("offline", () => connection.abort());
// A phone that has slept may have missed anything.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  sayTrouble("Catching up…");
  listen();
});
listen();
