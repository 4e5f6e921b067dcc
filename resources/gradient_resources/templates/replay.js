"use strict";
// Nothing is computed here: every number was recorded as text.
const byId = (id) => document.getElementById(id);
const recorded = JSON.parse(byId("recorded").textContent);
const MARGIN = 40, SMALLEST_ZOOM = 0.72, LARGEST_ZOOM = 1.3;
let cursor = 0;

function add(parent, tag, className = "", text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.className = className;
  child.textContent = text;
  return child;
}

function addFormula(parent, number, className = "") {
  const child = add(parent, "span", className);
  child.innerHTML = recorded.formulas[number];
  return child;
}

const extreme = (pick, of) => recorded.cards.map((card) => of(card.box)).reduce((a, b) => pick(a, b));
const left = extreme(Math.min, (box) => box[0]) - MARGIN;
const upper = extreme(Math.min, (box) => box[1]) - MARGIN;
const width = extreme(Math.max, (box) => box[0] + box[2]) + MARGIN - left;
const height = extreme(Math.max, (box) => box[1] + box[3]) + MARGIN - upper;

const cards = new Map(recorded.cards.map((card) => {
  const [x, y, w, h] = [card.box[0] - left, card.box[1] - upper, card.box[2], card.box[3]];
  const element = add(byId("scene"), "div", `card ${card.kind}`);
  element.style.cssText = `left: ${x}px; top: ${y}px; width: ${w}px; height: ${h}px`;
  const formula = addFormula(element, card.formula);
  formula.style.transform = `scale(${Math.min(1, (w - 12) / formula.offsetWidth)})`;
  const lines = [add(element, "div"), add(element, "div", "gradient")];
  return [card.key, { ...card, w, element, lines }];
}));

const wires = recorded.links.map(([from, to, node, port, isDelayed, path]) => {
  const element = document.createElementNS(byId("wires").namespaceURI, "path");
  element.setAttribute("d", path);
  element.setAttribute("transform", `translate(${-left} ${-upper})`);
  byId("wires").appendChild(element);
  return { from, to, node, port, isDelayed, element };
});

function fit() {
  const room = byId("graph").getBoundingClientRect();
  const fitting = Math.min(room.width / width, room.height / height) * 0.99;
  const zoom = Math.min(Math.max(fitting, SMALLEST_ZOOM), LARGEST_ZOOM);
  byId("scene").style.transform = `scale(${zoom})`;
  byId("extent").style.cssText = `width: ${width * zoom}px; height: ${height * zoom}px`;
}

function addFigure(parent, { caption, role = "", formula, grid, slices, part }) {
  const figure = add(parent, "figure", role);
  if (caption) add(figure, "figcaption", "", caption);
  if (formula !== undefined) addFormula(figure, formula);
  if (typeof grid === "string") return add(figure, "small", "", grid);
  if (slices) {
    const multiples = add(figure, "div", "slices");
    for (const slice of slices) addFigure(multiples, slice);
    return part && add(figure, "small", "", part);
  }
  const table = add(figure, "table");
  if (grid.columns.length) {
    const heading = add(table, "tr");
    for (const word of ["", ...grid.columns]) add(heading, "th", "", word);
  }
  grid.cells.forEach((cells, row) => {
    const line = add(table, "tr");
    if (grid.labels.length) add(line, "th", "", grid.labels[row]);
    cells.forEach((text, column) => {
      const shade = grid.shades[row][column], end = shade < 0 ? "negative" : "positive";
      const isLit = grid.lit.some(([r, c]) => r === row && c === column);
      add(line, "td", isLit ? "picked" : "", text).style.background =
        `color-mix(in srgb, var(--${end}) ${Math.abs(shade) * 0.45}%, var(--inset))`;
    });
  });
  if (grid.part) add(figure, "small", "", grid.part);
}

// How each kind of block is drawn. What the blocks say was decided when the page was written.
const BLOCKS = {
  heading: (parent, { text }) => add(parent, "h2", "", text),
  note: (parent, { text, tone }) => add(parent, "p", tone, text),
  formulas(parent, { pieces, isMain }) {
    const line = add(parent, "div", isMain ? "rule main" : "rule");
    for (const [formula, role] of pieces) addFormula(line, formula, role);
  },
  row(parent, { parts, title, style }) {
    if (title) add(parent, "h3", "", title);
    const line = add(parent, "div", `parts ${style}`);
    for (const part of parts) {
      if (typeof part === "string") add(line, "span", "sign", part);
      else addFigure(line, part);
    }
  },
  summands(parent, { rows }) {
    const table = add(parent, "table", "summands");
    const roles = ["", "upstream", "local", "downstream"];
    for (const cells of [["from", "upstream", "× local", "= product"], ...rows]) {
      const line = add(table, "tr");
      cells.forEach((text, column) => add(line, "td", roles[column], text));
    }
  },
  legend(parent, { rows }) {
    const list = add(parent, "dl", "box");
    for (const [role, name, meaning] of rows) {
      add(list, "dt", role, name);
      add(list, "dd", "", meaning);
    }
  },
  box(parent, { blocks, goTo: index }) {
    const position = recorded.steps.findIndex((step) => step.index === index);
    const box = add(parent, position < 0 ? "div" : "button", "box");
    if (position >= 0) box.onclick = () => goTo(position);
    addBlocks(box, blocks);
  },
};

function addBlocks(parent, blocks) {
  for (const block of blocks) BLOCKS[block.kind](parent, block);
}

function showGraph(step) {
  const texts = new Map(recorded.steps.slice(0, cursor + 1).flatMap((s) => Object.entries(s.cards)));
  for (const [key, card] of cards) {
    const [value, gradient] = texts.get(key);
    card.lines[0].textContent = value;
    card.lines[1].textContent = gradient ? `∂ ${gradient}` : "";
    for (const line of card.lines) { // Clipping could hide a minus sign.
      line.style.fontSize = `min(1em, ${(card.w - 12) / (0.58 * line.textContent.length || 1)}px)`;
    }
    const here = { backward: "local", seed: "upstream" }[step.phase] || "value";
    const role = key === step.card ? here : key === step.source ? "downstream" : "";
    card.element.className = `card ${card.kind} ${role && `lit ${role}`}`;
  }
  for (const wire of wires) {
    let role = step.phase === "forward" && wire.to === step.card ? "value" : "";
    if (step.port && wire.from === step.card) role = "upstream";
    if (step.port && wire.node === step.port[0] && wire.port === step.port[1]) role = "downstream";
    wire.element.setAttribute("class", `${wire.isDelayed ? "delayed" : ""} ${role && `lit ${role}`}`);
  }
  cards.get(step.card)?.element.scrollIntoView({ block: "nearest", inline: "center" });
}

function goTo(position) {
  cursor = Math.min(Math.max(position, 0), recorded.steps.length - 1);
  const step = recorded.steps[cursor];
  byId("slider").value = cursor;
  byId("counter").textContent = `${step.phase}, step ${step.index} of ${recorded.last}`;
  byId("back").disabled = cursor === 0;
  byId("next").disabled = cursor === recorded.steps.length - 1;
  byId("step").replaceChildren();
  addBlocks(byId("step"), step.blocks);
  showGraph(step);
}

const MOVES = {
  ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1,
  PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity,
};
addEventListener("keydown", (event) => {
  if (!(event.key in MOVES) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(cursor + MOVES[event.key]);
});
addEventListener("resize", fit);
byId("back").onclick = () => goTo(cursor - 1);
byId("next").onclick = () => goTo(cursor + 1);
byId("slider").max = recorded.steps.length - 1;
byId("slider").oninput = (event) => goTo(Number(event.target.value));
fit();
goTo(recorded.first);
