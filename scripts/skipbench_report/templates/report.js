"use strict";
// Everything is drawn before the page opens. This only shows, hides, sorts and explains it.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const isShown = (element) => !element.closest("[hidden]");
const show = (element, shown) => element.toggleAttribute("hidden", !shown);

// Filters

const form = document.getElementById("filters");
const tagged = all("[data-structure], [data-workload], [data-keys], [data-size]");

function matches(tags, chosen) {
  for (const name of ["structure", "p"]) {
    if (name in tags && !chosen.getAll(name).includes(tags[name])) return false;
  }
  for (const name of ["workload", "keys"]) {
    if (name in tags && chosen.get(name) && chosen.get(name) !== tags[name]) return false;
  }
  const size = chosen.get("size");
  if (!("size" in tags) || !size) return true;
  return size === "largest" ? "largest" in tags : size === tags.size;
}

function closeUpBars(svg) {
  const rowHeight = Number(svg.dataset.rowHeight);
  svg.dataset.fullHeight ??= svg.viewBox.baseVal.height;
  let gap = 0;
  for (const row of all(".series", svg)) {
    if (row.hasAttribute("hidden")) gap += rowHeight;
    row.setAttribute("transform", `translate(0 ${-gap})`);
  }
  svg.setAttribute("viewBox", `0 0 ${svg.viewBox.baseVal.width} ${svg.dataset.fullHeight - gap}`);
}

function followColumnHeadings(table) {
  const shown = [...table.tHead.rows[0].cells].map((cell) => !cell.hidden);
  for (const row of table.tBodies[0].rows) {
    [...row.cells].forEach((cell, column) => show(cell, shown[column]));
    if (!row.querySelector("[data-tip]:not([hidden])")) show(row, false);
  }
}

function applyFilters() {
  const chosen = new FormData(form);
  all("figure").forEach((figure) => show(figure, true));
  tagged.forEach((element) => show(element, matches(element.dataset, chosen)));
  all("svg[data-row-height]").forEach(closeUpBars);
  all(".heat table").forEach(followColumnHeadings);
  for (const figure of all("figure")) {
    if (!all(".series, tbody tr", figure).some(isShown)) show(figure, false);
  }
  for (const notice of all(".filtered")) {
    show(notice, !all("figure", notice.parentElement).some(isShown));
  }
  const share = (name) => `${chosen.getAll(name).length}/${all(`[name=${name}]`, form).length}`;
  const hidesSomeP = form.querySelector("[name=p]:not(:checked)");
  document.getElementById("selected").textContent =
    share("structure") + (hidesSomeP ? `, p ${share("p")}` : "");
}

function tick(selector, checked) {
  all(selector, form).forEach((box) => (box.checked = checked));
  applyFilters();
}

if (form) {
  const menu = form.querySelector("details");
  form.addEventListener("change", applyFilters);
  // The event comes before the fields are reset.
  form.addEventListener("reset", () => setTimeout(applyFilters));
  document.getElementById("show-all").onclick = () => tick("[type=checkbox]", true);
  document.getElementById("show-none").onclick = () => tick("[name=structure]", false);
  document.addEventListener("click", (event) => (menu.open &&= menu.contains(event.target)));
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
  applyFilters();
}

// Values under the pointer, or under the arrow keys

const tip = document.getElementById("tip");
const REACH_IN_PIXELS = 30;
let pointed = null;

function pointAt(target) {
  pointed?.classList.remove("pointed");
  pointed = target;
  show(tip, Boolean(target));
  if (!target) return;
  target.classList.add("pointed");
  tip.textContent = target.dataset.tip;
  const box = target.getBoundingClientRect();
  const widest = document.documentElement.clientWidth - 6;
  tip.style.left = "0";
  tip.style.left = `${Math.max(6, Math.min(box.left, widest - tip.offsetWidth))}px`;
  const above = box.top - tip.offsetHeight - 8;
  tip.style.top = `${above > 0 ? above : box.bottom + 8}px`;
}

function nearestMark(canvas, event) {
  let nearest = null;
  let least = REACH_IN_PIXELS;
  for (const mark of all("circle[data-tip]", canvas).filter(isShown)) {
    const { x, y, width, height } = mark.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
    if (distance < least) [nearest, least] = [mark, distance];
  }
  return nearest;
}

// Left and right move along a series or row; up and down move between them.
function step(canvas, event) {
  const move = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  if (event.key === "Escape") pointAt(null);
  if (!(event.key in move)) return;
  event.preventDefault();
  const rows = all(".series, tbody tr", canvas)
    .map((row) => all("[data-tip]", row).filter(isShown))
    .filter((row) => row.length);
  const within = (list, index) => list[Math.max(0, Math.min(index, list.length - 1))];
  const row = rows.findIndex((marks) => marks.includes(pointed));
  const [down, right] = move[event.key];
  const next =
    row < 0 ? rows[0]?.[0] : within(within(rows, row + down), rows[row].indexOf(pointed) + right);
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  pointAt(next);
}

for (const canvas of all(".canvas")) {
  const follow = (event) => pointAt(event.target.closest("td[data-tip]") ?? nearestMark(canvas, event));
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("mouseleave", () => pointAt(null));
  canvas.addEventListener("blur", () => canvas.contains(pointed) && pointAt(null));
  canvas.addEventListener("keydown", (event) => step(canvas, event));
}
document.addEventListener("scroll", () => pointAt(pointed), true);

// Sorting

const collator = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
  const table = heading.closest("table");
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  all("th", table).forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const rows = [...table.tBodies[0].rows].sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[heading.cellIndex]);
    // Cells with no value go last in either direction.
    if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
    if ("order" in a.dataset) return direction * (a.dataset.order - b.dataset.order);
    return direction * collator.compare(a.textContent, b.textContent);
  });
  table.tBodies[0].append(...rows);
}

for (const button of all(".sortable th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
