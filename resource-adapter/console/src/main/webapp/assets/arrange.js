// Works out where boxes and the arrows between them go, with dagre.
import { layout } from "./webjars/dagre-d3-es/7.0.14/src/dagre/layout.js";
import { components } from "./webjars/dagre-d3-es/7.0.14/src/graphlib/alg/components.js";
import { Graph } from "./webjars/dagre-d3-es/7.0.14/src/graphlib/graph.js";

const LABEL = { width: 70, height: 28, labelpos: "c" };
const SPACING = { rankdir: "LR", nodesep: 14, edgesep: 8, ranksep: 48, marginx: 2, marginy: 2 };
const BETWEEN_PARTS = 24;
// Arrows that rise or fall far could not be told apart in a narrow gap. It widens by this share of their height.
const WIDENING = 0.15;
const MOST_WIDENING = 100;
// An arrow that points left runs this much lower, so that it does not cover those that point right.
const LOWER = 12;
const HEAD = 8;

// Dagre puts boxes and labels in columns, and gives an arrow a point in each column that it crosses.
function columnsOf(things, routes) {
  const columns = new Map([...things, ...routes.flat()].map(({ x }) => [x, { half: 0, drop: 0 }]).sort(([a], [b]) => a - b));
  things.forEach(({ x, width }) => (columns.get(x).half = Math.max(columns.get(x).half, width / 2)));
  for (const [a, b] of routes.flatMap((stops) => stops.slice(1).map((stop, i) => [stops[i], stop]))) {
    const right = columns.get(Math.max(a.x, b.x));
    right.drop = Math.max(right.drop, Math.abs(a.y - b.y));
  }
  let shift = 0;
  columns.forEach((column, x) => (column.x = x + (shift += Math.min(column.drop * WIDENING, MOST_WIDENING))));
  return { columns, shift };
}

// It crosses a column level and bends between two, so it touches no other box.
function arrow(stops) {
  const [from, to] = [stops[0], stops.at(-1)];
  const way = Math.sign(to.x - from.x);
  const level = (stop) => stop.y + (way < 0 && (stop === from || stop === to) ? LOWER : 0);
  const bends = stops.slice(1).map((next, i) => {
    const leaves = stops[i].x + way * stops[i].half;
    const enters = next.x - way * (next.half + (next === to ? HEAD : 0));
    const middle = (leaves + enters) / 2;
    return `H${leaves}C${middle} ${level(stops[i])} ${middle} ${level(next)} ${enters} ${level(next)}`;
  });
  return `M${from.x + (way * from.width) / 2} ${level(from)}${bends.join("")}H${to.x - (way * to.width) / 2}`;
}

// Dagre leaves room below a box for the label of an arrow to itself.
function loop(box, label) {
  const bottom = box.y + box.height / 2;
  return `M${box.x - LABEL.width / 2} ${bottom}V${label.y}h${LABEL.width}V${bottom}`;
}

function addBelow(picture, graph) {
  layout(graph.setGraph({ ...SPACING }));
  const stopsOf = (edge) => [graph.node(edge.v), ...graph.edge(edge).points.slice(1, -1), graph.node(edge.w)];
  const { columns, shift } = columnsOf(
    [...graph.nodes().map((id) => graph.node(id)), ...graph.edges().map((edge) => graph.edge(edge))],
    graph.edges().filter(({ v, w }) => v !== w).map(stopsOf),
  );
  const top = picture.height && picture.height + BETWEEN_PARTS;
  const placed = (thing) => ({ ...thing, ...columns.get(thing.x), y: top + thing.y });
  graph.nodes().forEach((id) => (picture.boxes[id] = placed(graph.node(id))));
  for (const edge of graph.edges()) {
    const label = placed(graph.edge(edge));
    const path = edge.v === edge.w ? loop(picture.boxes[edge.v], label) : arrow(stopsOf(edge).map(placed));
    picture.arrows.set(`${edge.v} ${edge.w}`, { label, path });
  }
  picture.width = Math.max(picture.width, graph.graph().width + shift);
  picture.height = top + graph.graph().height;
}

// A pair is two indexes into the sizes. Parts that no arrow joins lie below each other, since dagre would mingle them.
export function arrange(sizes, pairs) {
  const whole = new Graph();
  sizes.forEach((size, i) => whole.setNode(i, { ...size }));
  pairs.forEach(([from, to]) => whole.setEdge(from, to, { ...LABEL }));
  const picture = { boxes: [], arrows: new Map(), width: 0, height: 0 };
  components(whole)
    .sort((a, b) => b.length - a.length)
    .forEach((ids) => addBelow(picture, whole.filterNodes((id) => ids.includes(id))));
  return picture;
}
