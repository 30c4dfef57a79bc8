// Moves the map's boxes and arrows, which come from the server, to their places. A renewal's are moved before they show.
import { arrange } from "./arrange.js";

let last = {};

// The same services and pairs keep their places, whatever their figures are.
function arranged(sizes, pairs) {
  const shape = JSON.stringify([sizes, pairs]);
  if (shape !== last.shape) {
    last = { shape, picture: arrange(sizes, pairs) };
  }
  return last.picture;
}

function place(page) {
  const svg = page.querySelector("svg.map");
  if (!svg) {
    return;
  }
  const boxes = [...svg.querySelectorAll(".box")];
  const edges = [...svg.querySelectorAll(".edge")];
  const sizeOf = (rect) => ({ width: Number(rect.getAttribute("width")), height: Number(rect.getAttribute("height")) });
  const pairOf = ({ dataset }) => [dataset.from, dataset.to];
  const picture = arranged(boxes.map((box) => sizeOf(box.querySelector("rect"))), edges.map(pairOf));
  const move = (element, { x, y }) => element.setAttribute("transform", `translate(${x} ${y})`);
  boxes.forEach((box, i) => move(box, picture.boxes[i]));
  for (const edge of edges) {
    const { label, path } = picture.arrows.get(pairOf(edge).join(" "));
    edge.querySelector("path").setAttribute("d", path);
    move(edge.querySelector(".figures"), label);
  }
  const { width, height } = picture;
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("width", width > 1400 ? width * 0.8 : Math.min(width, 1120));
}

place(document);
document.addEventListener("parley:renewing", ({ detail }) => place(detail));
