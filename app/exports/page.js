"use strict";
// Steps through the log. The address holds the entry on the stage, so Back and reload keep the place.

const COLOURS = ["#2a7de1", "#e0621a", "#1a9e6f", "#c74a9b", "#b08a00", "#7a5be0", "#1aa3b8", "#8a8f98"];
const DASHES = ["", "5 3", "1.5 2.5"];
const PLOT = { left: 36, right: 356, top: 10, bottom: 150 };

const byId = (id) => document.getElementById(id);
const entries = [...document.querySelectorAll("#log details")];
let current = 0;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// An entry holds only the rows that differ from those of the entry before.
const rowsOf = (entry) => [...entry.querySelectorAll("[data-name]")].map((row) => [row.dataset.name, row.content]);

function boardAt(index) {
  const past = entries.slice(0, index + 1);
  const order = JSON.parse(past.findLast((entry) => entry.dataset.order)?.dataset.order ?? "[]");
  const rows = new Map(past.flatMap(rowsOf));
  return new Map(order.map((name) => [name, rows.get(name).cloneNode(true)]));
}

function drawBoard(board, before) {
  for (const [name, row] of board) {
    const earlier = before.get(name)?.querySelectorAll(".gauges b") ?? [];
    row.querySelectorAll(".gauges b").forEach((gauge, index) => {
      if (earlier[index] && earlier[index].textContent !== gauge.textContent) gauge.className = "changed";
    });
  }
  byId("board").replaceChildren(...board.values());
}

const across = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / Math.max(entries.length - 1, 1);

// The first gauge of everyone whose numbers are given, as a line of steps.
function drawChart() {
  const series = new Map();
  let [gauge, low, high] = ["", 0, 1];
  entries.forEach((entry, index) => {
    for (const [name, row] of rowsOf(entry)) {
      const first = row.querySelector(".gauges > span");
      if (!first) continue;
      const now = Number(first.querySelector("b").textContent);
      if (!series.has(name)) series.set(name, []);
      if (series.get(name).at(-1)?.[1] !== now) series.get(name).push([index, now]);
      [gauge, low, high] = [first.firstChild.data.trim(), Math.min(low, now), Math.max(high, now)];
    }
  });
  byId("figure").hidden = !series.size;
  byId("gauge").textContent = `${gauge} through the fight`;
  const down = (value) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - low)) / (high - low);
  const marks = [high, Math.round(high / 2), 0, ...(down(low) - down(0) > 16 ? [low] : [])];
  for (const value of new Set(marks)) {
    byId("chart").append(
      shape("line", { x1: PLOT.left, x2: PLOT.right, y1: down(value), y2: down(value) }),
      shape("text", { x: PLOT.left - 4, y: down(value) + 5 }, String(value)),
    );
  }
  [...series].forEach(([name, [[start, first], ...points]], order) => {
    const dashes = DASHES[Math.floor(order / COLOURS.length) % DASHES.length];
    const pen = { stroke: COLOURS[order % COLOURS.length], "stroke-dasharray": dashes };
    const steps = points.map(([index, value]) => `H${across(index)}V${down(value)}`).join("");
    byId("chart").append(shape("path", { d: `M${across(start)} ${down(first)}${steps}H${PLOT.right}`, ...pen }));
    const key = byId("key").appendChild(document.createElement("span"));
    key.append(shape("svg", {}, shape("path", { d: "M0 4H18", ...pen })), name);
  });
  byId("chart").append(shape("line", { id: "cursor", class: "cursor", y1: 0, y2: 160 }));
}

function show(index) {
  entries[current].classList.remove("now");
  current = Math.max(0, Math.min(index, entries.length - 1));
  const entry = entries[current];
  entry.classList.add("now");
  byId("clock").textContent = entry.dataset.clock;
  const plain = Object.assign(document.createElement("div"), { className: "entry" });
  plain.append(...entry.querySelector("summary").cloneNode(true).childNodes);
  byId("telling").replaceChildren(entry.querySelector(".telling")?.content.cloneNode(true) ?? plain);
  byId("reasons").replaceChildren(entry.querySelector("div").cloneNode(true));
  byId("reasons").querySelector("blockquote")?.remove(); // the telling has it
  drawBoard(boardAt(current), boardAt(current - 1));
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, across(current));
  byId("slider").value = current;
  byId("back").disabled = current === 0;
  byId("forward").disabled = current === entries.length - 1;
}

function step(index) {
  show(index);
  history.replaceState(null, "", `#${entries[current].id}`);
  if (byId("stage").getBoundingClientRect().top < -1) byId("stage").scrollIntoView();
}

function follow(hash) {
  const index = hash ? entries.findIndex((entry) => `#${entry.id}` === hash) : 0;
  if (index < 0) return false;
  show(index);
  if (hash) byId("stage").scrollIntoView();
  return true;
}

document.addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.hash;
  if (!hash) return;
  history.replaceState(entries[current].id, "");
  if (!follow(hash)) return;
  event.preventDefault();
  history.pushState(null, "", hash);
});
// At another address, such as a rule's, the history's state says which entry was on the stage.
const restore = () => follow(location.hash) || show(entries.findIndex((entry) => entry.id === history.state));
addEventListener("popstate", () => {
  if (history.state || /^(#e\d+)?$/.test(location.hash)) restore();
  else history.replaceState(entries[current].id, "");
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && event.target !== byId("slider")) step(current + by);
});
byId("back").addEventListener("click", () => step(current - 1));
byId("forward").addEventListener("click", () => step(current + 1));
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
byId("slider").addEventListener("change", () => step(current));
byId("chart").addEventListener("click", (event) => {
  const box = byId("chart").getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * 360;
  step(Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * (entries.length - 1)));
});

byId("slider").max = entries.length - 1;
byId("stage").hidden = byId("controls").hidden = false;
drawChart();
restore();
addEventListener("load", () => setTimeout(restore)); // after the browser has scrolled to the entry in the log
