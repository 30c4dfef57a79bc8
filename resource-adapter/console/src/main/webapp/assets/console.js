"use strict";

const notice = document.getElementById("notice");

function say(text, tone) {
  notice.textContent = text;
  notice.className = tone;
  notice.hidden = false;
}

function reasonOf(xhr) {
  try {
    return JSON.parse(xhr.responseText).message;
  } catch {
    return xhr.status === 0 ? "The server does not answer." : `The server answered with status ${xhr.status}.`;
  }
}

// What a button did is said on the page that follows it.
const done = sessionStorage.getItem("parley.done");
if (done) {
  sessionStorage.removeItem("parley.done");
  say(done, "good");
  setTimeout(() => notice.className === "good" && (notice.hidden = true), 6000);
}
notice.addEventListener("click", () => (notice.hidden = true));

// A change is followed by a new page, unless its form shows the answer itself.
const showsAnswer = (detail) => detail.requestConfig.elt.closest("[data-shows-answer]");

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (showsAnswer(detail)) {
    notice.hidden = true;
    if (!detail.target.contains(detail.elt)) {
      detail.target.replaceChildren();
    }
  }
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.verb === "post" && !showsAnswer(detail)) {
    detail.shouldSwap = false;
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const changing = detail.requestConfig.verb === "post";
  if (!detail.successful) {
    say(reasonOf(detail.xhr) + (changing ? "" : " This page is not up to date."), changing ? "stuck" : "warning");
  } else if (changing && !showsAnswer(detail)) {
    sessionStorage.setItem("parley.done", detail.xhr.responseText);
    history.replaceState(null, "");
    const then = detail.elt.closest("[data-then]");
    if (then) {
      location.assign(then.dataset.then);
    } else {
      location.reload();
    }
  } else if (notice.className === "warning") {
    notice.hidden = true;
  }
});

// A browser keeps the password of Basic authentication until the server refuses another that it gives in its place.
document.getElementById("sign-out").addEventListener("click", (event) => {
  event.preventDefault();
  const page = document.getElementById("signed-out").content.cloneNode(true);
  const request = new XMLHttpRequest();
  request.open("GET", "./", true, "signed out", "none");
  request.onloadend = () =>
    request.status === 401
      ? document.body.replaceChildren(page)
      : say("You are still signed in. Close the browser to sign out.", "stuck");
  request.send();
});

document.addEventListener("change", ({ target }) => {
  if (target.id === "all") {
    target.form.querySelectorAll("[name=id]").forEach((box) => (box.checked = target.checked));
  } else if (target.closest(".filter")) {
    target.form.submit();
  }
  if (target.closest("#chosen")) {
    history.replaceState({ chosen: chosen().map((box) => box.value) }, "");
  }
});

function chosen() {
  return [...document.querySelectorAll("[data-label]:is(:checked, [type=hidden])")];
}

// After Back or a reload, the ticks return to their messages, and a filter to what the list shows.
addEventListener("pageshow", () => {
  document.querySelectorAll(".filter").forEach((filter) => filter.reset());
  const ids = new Set(history.state?.chosen);
  document.querySelectorAll("#chosen [name=id]").forEach((box) => (box.checked = ids.has(box.value)));
});

const MOST_NAMED = 10;

document.addEventListener("htmx:confirm", (event) => {
  const labels = event.target.id === "discard" ? chosen().map((box) => box.dataset.label) : [];
  if (labels.length > 0) {
    const more = labels.length > MOST_NAMED ? [`and ${labels.length - MOST_NAMED} more`] : [];
    const question = `Discard ${labels.length} ${labels.length === 1 ? "message" : "messages"} for good?`;
    if (!confirm([question, ...labels.slice(0, MOST_NAMED), ...more].join("\n"))) {
      event.preventDefault();
    }
  }
});
