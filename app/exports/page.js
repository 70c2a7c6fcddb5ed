"use strict";
// Steps through the log. Names reach the page only as text nodes.

const COLOURS = ["#2a7de1", "#e0621a", "#1a9e6f", "#c74a9b", "#b08a00", "#7a5be0", "#1aa3b8", "#8a8f98"];
const DASHES = ["", "5 3", "1.5 2.5"];
const PLOT = { left: 28, right: 356, top: 6, bottom: 144 };

const byId = (id) => document.getElementById(id);
const entries = [...document.querySelectorAll("#log details")];
const changes = entries.map((entry) => JSON.parse(entry.dataset.board));
let current = 0;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("chart").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function boardAt(index) {
  const board = { order: [], columns: [], rows: new Map() };
  for (const change of changes.slice(0, index + 1)) {
    board.order = change.order ?? board.order;
    board.columns = change.columns ?? board.columns;
    for (const [name, [mark, gauges, values, tags]] of change.rows) board.rows.set(name, { mark, gauges, values, tags });
  }
  return board;
}

function drawBoard(board, before) {
  const rows = board.order.map((name) => [name, board.rows.get(name)]);
  const gauges = rows.find(([, row]) => row.gauges.length)?.[1].gauges.map(([name]) => name) ?? [];
  const headings = ["", ...gauges, ...board.columns].map((heading) => element("th", "", heading));
  const lines = rows.map(([name, row]) => {
    const tags = element("small", "", row.tags.join(", "));
    const cells = gauges.map((_, index) => gaugeCell(row.gauges[index], before.rows.get(name)?.gauges[index], !index));
    const values = row.values.map((value) => element("td", "", value));
    const title = element("td", row.mark === "▶" ? "acting" : "", `${row.mark.trim()}\u00a0${name}`.trim(), tags);
    return element("tr", "", title, ...cells, ...values);
  });
  byId("board").replaceChildren(element("tr", "", ...headings), ...lines);
}

function gaugeCell(gauge, before, withBar) {
  if (!gauge) return element("td", "");
  const [, now, full] = gauge;
  const cell = element("td", before && before[1] !== now ? "changed" : "", String(now));
  const bar = { max: full, low: full / 4, high: full / 2, optimum: full, value: now };
  if (withBar) cell.append(Object.assign(element("meter", ""), bar));
  return cell;
}

const across = (index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / Math.max(entries.length - 1, 1);

// The first gauge of everyone whose numbers are given, as a line of steps.
function drawChart() {
  const series = new Map();
  let [gauge, low, high] = ["", 0, 1];
  changes.forEach((change, index) => {
    for (const [name, [, gauges]] of change.rows.filter(([, row]) => row[1].length)) {
      const now = gauges[0][1];
      if (!series.has(name)) series.set(name, []);
      if (series.get(name).at(-1)?.[1] !== now) series.get(name).push([index, now]);
      [gauge, low, high] = [gauges[0][0], Math.min(low, now), Math.max(high, now)];
    }
  });
  byId("figure").hidden = !series.size;
  byId("gauge").textContent = `${gauge} through the fight`;
  const down = (value) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (value - low)) / (high - low);
  const marks = [high, Math.round(high / 2), 0, ...(down(low) - down(0) > 10 ? [low] : [])];
  for (const value of new Set(marks)) {
    byId("chart").append(
      shape("line", { x1: PLOT.left, x2: PLOT.right, y1: down(value), y2: down(value) }),
      shape("text", { x: PLOT.left - 4, y: down(value) + 3 }, String(value)),
    );
  }
  [...series].forEach(([name, [[start, first], ...points]], order) => {
    const dashes = DASHES[Math.floor(order / COLOURS.length) % DASHES.length];
    const pen = { stroke: COLOURS[order % COLOURS.length], "stroke-dasharray": dashes };
    const steps = points.map(([index, value]) => `H${across(index)}V${down(value)}`).join("");
    byId("chart").append(shape("path", { d: `M${across(start)} ${down(first)}${steps}H${PLOT.right}`, ...pen }));
    byId("key").append(element("span", "", shape("svg", {}, shape("path", { d: "M0 4H18", ...pen })), name));
  });
  byId("chart").append(shape("line", { id: "cursor", class: "cursor", y1: 0, y2: 150 }));
}

function show(index) {
  entries[current].classList.remove("now");
  current = Math.max(0, Math.min(index, entries.length - 1));
  const entry = entries[current];
  const [summary, reasons] = entry.cloneNode(true).children;
  byId("clock").textContent = changes[current].clock;
  byId("telling").className = entry.className;
  byId("telling").replaceChildren(...summary.childNodes);
  byId("reasons").replaceChildren(...reasons.childNodes);
  byId("since").hidden = entry.className === "stands";
  entry.classList.add("now");
  drawBoard(boardAt(current), boardAt(current - 1));
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, across(current));
  byId("slider").value = current;
  byId("back").disabled = current === 0;
  byId("forward").disabled = current === entries.length - 1;
}

function step(index) {
  show(index);
  const stage = byId("stage").getBoundingClientRect();
  if (stage.bottom < innerHeight / 2) byId("stage").scrollIntoView();
}

// A link to an entry shows it on the stage, and the browser's Back returns from it.
function follow(hash) {
  const index = entries.findIndex((entry) => `#${entry.id}` === hash);
  if (index < 0) return false;
  show(index);
  byId("stage").scrollIntoView();
  return true;
}

document.addEventListener("click", (event) => {
  const hash = event.target.closest("a")?.hash;
  const from = `#${entries[current].id}`;
  if (!follow(hash)) return;
  event.preventDefault();
  history.replaceState(from, "");
  history.pushState(hash, "");
});
addEventListener("popstate", (event) => follow(event.state ?? location.hash));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !event.altKey && event.target !== byId("slider")) step(current + by);
});
byId("back").addEventListener("click", () => step(current - 1));
byId("forward").addEventListener("click", () => step(current + 1));
byId("slider").addEventListener("input", (event) => step(Number(event.target.value)));
byId("chart").addEventListener("click", (event) => {
  const box = byId("chart").getBoundingClientRect();
  const x = ((event.clientX - box.left) / box.width) * 360;
  show(Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * (entries.length - 1)));
});

byId("slider").max = entries.length - 1;
byId("stage").hidden = byId("controls").hidden = false;
drawChart();
show(0);
addEventListener("load", () => follow(location.hash));
