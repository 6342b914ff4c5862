"use strict";
const byId = (id) => document.getElementById(id);
const { relations, columns } = JSON.parse(byId("data").textContent);
const LAYERS = {
  view: "Front room", report: "Reports", source: "Sources", star: "Stars", snapshot: "Snapshots",
  conform: "Contracts", staging: "Staging", quality: "Quality", seed: "Seeds", control: "Bookkeeping",
};
const MOST_ROWS = 5;
let chosen;

for (const relation of relations) relation.columns = [];
for (const column of columns) {
  column.relation = relations[column.relation];
  column.relation.columns.push(column);
  column.inputs = column.inputs.map((place) => columns[place]);
  column.uses = [];
  column.link = `#${encodeURIComponent(column.relation.id)}/${encodeURIComponent(column.name)}`;
}
for (const column of columns) for (const input of column.inputs) input.uses.push(column);

// Strings become text nodes, so a name is never read as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function linkTo(column) {
  const className = column === chosen ? "name chosen" : "name";
  return element("a", { href: column.link, title: column.description, className }, column.name);
}

function reach(column, way) {
  const found = new Set([column]);
  for (const each of found) for (const next of each[way]) found.add(next);
  return found;
}

function showList() {
  const words = byId("search").value.toLowerCase().split(/[\s.]+/);
  const matches = (column) =>
    words.every((word) => `${column.relation.name} ${column.name}`.toLowerCase().includes(word));
  const found = Map.groupBy(columns.filter(matches), (column) => column.relation);
  const parts = Object.entries(LAYERS).flatMap(([layer, title]) => {
    const entries = [...found].filter(([relation]) => relation.layer === layer);
    const folds = entries.map(([relation, members]) => element(
      "details", { open: relation === chosen.relation || (words[0] !== "" && found.size <= 40) },
      element("summary", { className: "name" }, relation.name), ...members.map(linkTo),
    ));
    return folds.length ? [element("h3", {}, title), ...folds] : [];
  });
  byId("list").replaceChildren(...(parts.length ? parts : ["Nothing has that name."]));
}

function showEnds(id, ends, otherwise) {
  const rows = [...Map.groupBy(ends, (column) => column.relation)].map(([relation, members]) =>
    element("div", {}, element("span", { className: "name" }, relation.name),
      element("span", {}, ...members.map(linkTo))));
  byId(id).replaceChildren(...(rows.length ? rows : [element("p", { className: "quiet" }, otherwise)]));
}

// A relation stands as far from the chosen one as its longest path, so lines run one way.
function ranksOf(shown, way) {
  const depths = new Map();
  const visit = (relation, depth) => {
    if (depths.get(relation) >= depth || depth > relations.length) return;
    depths.set(relation, depth);
    const next = relation.columns.filter((column) => shown.has(column)).flatMap((column) => column[way]);
    for (const each of new Set(next.map((column) => column.relation))) visit(each, depth + 1);
  };
  visit(chosen.relation, 0);
  const ranks = [];
  for (const [relation, depth] of depths) (ranks[depth] ??= []).push(relation);
  return ranks;
}

// Outwards from the chosen column, each box goes as near as it can to the rows that it is joined to.
function arrange(ranks, rows, back) {
  const tops = new Map();
  const within = (row) => row.offsetTop + row.offsetHeight / 2;
  const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1);
  const wishOf = (box) => mean([...rows]
    .filter(([, row]) => row.parentNode === box)
    .flatMap(([column, row]) => column[back]
      .flatMap((each) => rows.get(each) ?? [])
      .map((other) => tops.get(other.parentNode) + within(other) - within(row))));
  for (const rank of ranks) {
    const wishes = new Map([...rank.children].map((box) => [box, wishOf(box)]));
    const centre = (box) => wishes.get(box) + box.offsetHeight / 2;
    const boxes = [...wishes.keys()].sort((one, other) => centre(one) - centre(other));
    let free = -Infinity;
    for (const box of boxes) {
      tops.set(box, Math.max(wishes.get(box), free));
      free = tops.get(box) + box.offsetHeight + 14;
    }
    const drift = mean(boxes.map((box) => tops.get(box) - wishes.get(box)));
    for (const box of boxes) tops.set(box, tops.get(box) - drift);
  }
  const highest = Math.min(...tops.values());
  for (const [box, top] of tops) box.style.marginTop = `${top - highest}px`;
}

function showGraph() {
  const [way, back] = chosen.inputs.length ? ["inputs", "uses"] : ["uses", "inputs"];
  const shown = reach(chosen, way);
  const rows = new Map();
  const box = (relation) => {
    const members = relation.columns.filter((column) => shown.has(column));
    const folded = members.length > MOST_ROWS ? members.slice(MOST_ROWS - 1) : [];
    const title = folded.map((column) => column.name).join(", ");
    const more = element("span", { title }, `and ${folded.length} more`);
    for (const column of members) rows.set(column, folded.includes(column) ? more : linkTo(column));
    const href = `dbt.html#!/${relation.id.split(".")[0]}/${encodeURIComponent(relation.id)}`;
    return element("div", { className: `relation ${relation.layer}` },
      element("small", {}, LAYERS[relation.layer]),
      element("a", { className: "name title", href }, relation.name),
      ...new Set(members.map((column) => rows.get(column))));
  };
  const ranks = ranksOf(shown, way).map((rank) => element("div", { className: "rank" }, ...rank.map(box)));
  const lines = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const sheet = element("div", { className: "sheet" }, lines, ...(way === "inputs" ? ranks.toReversed() : ranks));
  byId("graph").replaceChildren(sheet);
  arrange(ranks, rows, back);

  const origin = sheet.getBoundingClientRect();
  const edge = (column, side) => {
    const area = rows.get(column).getBoundingClientRect();
    return [area[side] - origin.left, area.top + area.height / 2 - origin.top];
  };
  const drawn = new Set();
  for (const column of shown) {
    for (const input of column.inputs.filter((each) => shown.has(each))) {
      const [[x, y], [toX, toY]] = [edge(input, "right"), edge(column, "left")];
      const bend = toX - Math.min(toX - x, 120) / 2;
      const course = `M${x} ${y}H${2 * bend - toX}C${bend} ${y} ${bend} ${toY} ${toX} ${toY}`;
      if (drawn.has(course)) continue;
      drawn.add(course);
      const line = lines.appendChild(document.createElementNS(lines.namespaceURI, "path"));
      line.setAttribute("d", course);
      for (const row of [rows.get(input), rows.get(column)]) {
        row.addEventListener("mouseenter", () => line.classList.add("lit"));
        row.addEventListener("mouseleave", () => line.classList.remove("lit"));
      }
    }
  }
  const scale = Math.max(0.65, Math.min(1, byId("graph").clientWidth / origin.width));
  sheet.style.scale = scale;
  sheet.style.margin = `0 ${(scale - 1) * origin.width}px ${(scale - 1) * origin.height}px 0`;
  byId("graph").scrollLeft = way === "inputs" ? origin.width : 0;
}

function show() {
  const isFrontRoom = (column) => ["view", "report"].includes(column.relation.layer);
  chosen = columns.find((column) => column.link === location.hash)
    ?? columns.find((column) => column.link.endsWith(".financial_detail/actual_amount"))
    ?? columns.find(isFrontRoom) ?? columns[0];
  byId("title").replaceChildren(
    element("span", { className: "quiet" }, `${chosen.relation.name}.`), chosen.name,
    element("span", { className: "pill" }, chosen.type));
  byId("meaning").textContent = chosen.description.replaceAll("`", "");
  const inputs = [...reach(chosen, "inputs")];
  const unread = inputs.find((column) => column.relation.isUnreadable);
  showEnds("sources", inputs.filter((column) => column.relation.layer === "source"),
    "No source column: it is made in the warehouse, as calendars, counts and fixed labels are.");
  if (unread) {
    byId("sources").querySelector("p")?.remove();
    byId("sources").append(element("p", {}, `The SQL of ${unread.relation.name} could not be read, so lineage stops there.`));
  }
  showEnds("uses", [...reach(chosen, "uses")].slice(1).filter(isFrontRoom), "No other front-room column.");
  showList();
  showGraph();
  const list = document.querySelector("aside");
  const row = list.querySelector(".chosen");
  if (row) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

byId("search").addEventListener("input", showList);
addEventListener("hashchange", show);
addEventListener("resize", showGraph);
show();
