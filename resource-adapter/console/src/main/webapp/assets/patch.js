// Makes an element's content what another's is. What has not changed keeps its focus and its scrolling.
"use strict";

// A node never becomes one with another id, class or request. Text belongs to the element before it.
function kindOf(node) {
  return node.nodeType === Node.ELEMENT_NODE
    ? [node.nodeName, ...["id", "class", "hx-get", "hx-post"].map((name) => node.getAttribute(name))].join()
    : `${node.nodeName} after ${node.previousElementSibling && kindOf(node.previousElementSibling)}`;
}

// Elements that match the selector are left as they are.
function patchChildren(parent, next, leftAlone) {
  const spare = Map.groupBy(parent.childNodes, kindOf);
  const children = [...next.childNodes].map((wanted) => {
    const node = spare.get(kindOf(wanted))?.shift();
    return node ? patch(node, wanted, leftAlone) : wanted;
  });
  [...spare.values()].flat().forEach((node) => node.remove());
  let place = parent.firstChild;
  for (const child of children) {
    if (child === place) {
      place = place.nextSibling;
    } else {
      parent.insertBefore(child, place);
    }
  }
}

function patch(node, wanted, leftAlone) {
  if (node.isEqualNode(wanted) || node.matches?.(leftAlone)) {
    return node;
  }
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = wanted.nodeValue;
    return node;
  }
  // Whether details are open is the reader's choice.
  for (const name of [...node.getAttributeNames(), ...wanted.getAttributeNames()].filter((name) => name !== "open")) {
    if (!wanted.hasAttribute(name)) {
      node.removeAttribute(name);
    } else if (node.getAttribute(name) !== wanted.getAttribute(name)) {
      node.setAttribute(name, wanted.getAttribute(name));
    }
  }
  patchChildren(node, wanted, leftAlone);
  return node;
}
