// Renews a page in place, so that focus and scrolling stay, and says how old its figures are.
"use strict";

{
  const main = document.querySelector("main");
  const label = document.getElementById("age");
  const pause = main.dataset.renewSeconds * 1000;
  const LOADED_LATER = "[hx-get][hx-trigger=load]";
  const LONGEST_WAIT = 15000;

  let countedAt = Date.now() - main.dataset.ageMillis;
  let trouble = "";
  let edited = false;

  // A renewal must not change what someone is copying, has chosen or is typing.
  const whyHeld = () => {
    const selection = getSelection();
    if (!selection.isCollapsed && selection.containsNode(main, true)) {
      return "text is selected";
    }
    if (main.querySelector("[type=checkbox]:checked:not([checked])")) {
      return "rows are ticked";
    }
    return edited || main.querySelector("dialog[open]") ? "you fill in a form" : "";
  };

  const span = (seconds) =>
    seconds < 120 ? `${seconds} s` : seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;

  const showAge = () => {
    const held = pause > 0 && whyHeld();
    const state = trouble ? `Not renewed: ${trouble} ` : held ? `Not renewed while ${held}. ` : pause > 0 ? "Live · " : "";
    label.textContent = `${state}Figures are ${span(Math.floor((Date.now() - countedAt) / 1000))} old`;
    label.className = trouble ? "stuck" : held ? "warning" : "";
  };

  const load = async (address) => {
    const response = await fetch(address, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(LONGEST_WAIT) }).catch(() => {
      throw new Error(reasonOf({ status: 0 }));
    });
    const responseText = await response.text();
    if (!response.ok) {
      throw new Error(reasonOf({ status: response.status, responseText }));
    }
    return responseText;
  };

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  const mayRenew = () => !document.hidden && !whyHeld() && !main.querySelector(":active, .htmx-request");

  const renew = async () => {
    const askedAt = Date.now();
    const next = parse(await load(location.href)).querySelector("main");
    const parts = [...main.querySelectorAll(LOADED_LATER)];
    const contents = await Promise.all(parts.map((part) => load(part.getAttribute("hx-get"))));
    if (mayRenew()) {
      countedAt = askedAt - next.dataset.ageMillis;
      document.dispatchEvent(new CustomEvent("parley:renewing", { detail: next }));
      patchChildren(main, next, LOADED_LATER);
      parts.forEach((part, i) => patchChildren(part, parse(contents[i]).body, LOADED_LATER));
      htmx.process(main);
    }
  };

  const keepRenewing = async () => {
    if (!main.isConnected) {
      return;
    }
    const start = performance.now();
    try {
      if (mayRenew()) {
        await renew();
        trouble = "";
      }
    } catch (error) {
      trouble = error.message;
    }
    showAge();
    // A page that is slow to make takes a fifth of the server's time at most.
    setTimeout(keepRenewing, Math.max(pause, Math.min(4 * (performance.now() - start), LONGEST_WAIT)));
  };

  main.addEventListener("input", ({ target }) => (edited ||= target.type !== "checkbox" && !target.closest(".filter")));
  document.addEventListener("selectionchange", showAge);
  setInterval(showAge, 1000);
  showAge();
  if (pause > 0) {
    setTimeout(keepRenewing, pause);
  }
}
