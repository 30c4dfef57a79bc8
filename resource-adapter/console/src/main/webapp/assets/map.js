// Gives the map's boxes and arrows, which come from the server, the places that dagre works out.
import { layout } from "./dagre/dagre/layout.js";
import { Graph } from "./dagre/graphlib/graph.js";

const LABEL = { width: 70, height: 28, labelpos: "c" };
const SPACING = { rankdir: "LR", nodesep: 14, edgesep: 8, ranksep: 64, marginx: 2, marginy: 2 };
// An arrow that points left runs this much lower, so that it does not cover those that point right.
const LOWER = 12;

let last = {};

// The same services and pairs keep their places, whatever their figures are.
function laidOut(sizes, pairs) {
  const shape = JSON.stringify([sizes, pairs]);
  if (shape !== last.shape) {
    const graph = new Graph().setGraph({ ...SPACING });
    sizes.forEach((size, i) => graph.setNode(i, size));
    pairs.forEach(([from, to]) => graph.setEdge(from, to, { ...LABEL }));
    layout(graph);
    last = { shape, graph };
  }
  return last.graph;
}

// Half the width of the column at each x.
function columnsOf(graph) {
  const halves = new Map();
  for (const { x, width } of [...graph.nodes().map((id) => graph.node(id)), ...graph.edges().map((id) => graph.edge(id))]) {
    halves.set(x, Math.max(halves.get(x) ?? 0, width / 2));
  }
  return halves;
}

// Dagre gives a point in each column. An arrow crosses a column level and bends between two, so it touches no other box.
function arrow(from, to, { points }, halves) {
  const way = Math.sign(to.x - from.x);
  const [start, end] = [from, to].map(({ x, y }) => ({ x, y: way < 0 ? y + LOWER : y }));
  const stops = [start, ...points.slice(1, -1), end];
  const bends = stops.slice(1).map((next, i) => {
    const leaves = stops[i].x + way * (halves.get(stops[i].x) ?? 0);
    const enters = next.x - way * ((halves.get(next.x) ?? 0) + (next === end ? 8 : 0));
    const middle = (leaves + enters) / 2;
    return `H${leaves}C${middle} ${stops[i].y} ${middle} ${next.y} ${enters} ${next.y}`;
  });
  return `M${from.x + (way * from.width) / 2} ${start.y}${bends.join("")}H${to.x - (way * to.width) / 2}`;
}

// Dagre leaves room for the label of a service's arrow to itself below its box.
function loop(box, label) {
  const bottom = box.y + box.height / 2;
  return `M${box.x - LABEL.width / 2} ${bottom}V${label.y}h${LABEL.width}V${bottom}`;
}

function place(page) {
  const svg = page.querySelector("svg.map");
  if (!svg) {
    return;
  }
  const boxes = [...svg.querySelectorAll(".box")];
  const edges = [...svg.querySelectorAll(".edge")];
  const sizeOf = (rect) => ({ width: Number(rect.getAttribute("width")), height: Number(rect.getAttribute("height")) });
  const graph = laidOut(
    boxes.map((box) => sizeOf(box.querySelector("rect"))),
    edges.map(({ dataset }) => [dataset.from, dataset.to]),
  );
  const move = (element, { x, y }) => element.setAttribute("transform", `translate(${x} ${y})`);
  const halves = columnsOf(graph);
  boxes.forEach((box, i) => move(box, graph.node(i)));
  for (const edge of edges) {
    const [from, to] = [graph.node(edge.dataset.from), graph.node(edge.dataset.to)];
    const route = graph.edge(edge.dataset.from, edge.dataset.to);
    edge.querySelector("path").setAttribute("d", from === to ? loop(from, route) : arrow(from, to, route, halves));
    move(edge.querySelector(".figures"), route);
  }
  const { width, height } = graph.graph();
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("width", width > 1400 ? width * 0.8 : Math.min(width, 1120));
}

place(document);
document.addEventListener("parley:renewing", ({ detail }) => place(detail));
