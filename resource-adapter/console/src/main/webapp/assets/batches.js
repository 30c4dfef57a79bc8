"use strict";

// Runs an action that works in batches, with its progress. On a page with a question, a dry run comes first.
{
  const form = document.querySelector("form.batches");
  const progress = document.getElementById("progress");
  const question = document.getElementById("question");

  const messages = (count) => `${count.toLocaleString("en")} ${count === 1 ? "message" : "messages"}`;

  // Gives the number of messages, from the last line of the answer.
  async function follow(address, fields, describe) {
    let count = 0;
    progress.textContent = describe(count);
    try {
      for await (const line of linesOf(address, fields)) {
        count = line.messages;
        progress.textContent = describe(count);
      }
    } finally {
      progress.textContent = "";
    }
    return count;
  }

  async function act(fields) {
    const { done, then } = form.dataset;
    const describe = (count) => `${done} ${messages(count)} so far. Leaving this page stops it.`;
    const count = await follow(form.getAttribute("action"), fields, describe);
    sessionStorage.setItem("parley.done", `${done} ${messages(count)}.`);
    location.assign(then);
  }

  function meaning({ queue, kind, header, value }) {
    const part = { KEY: "key is", GROUP_KEY: "group key is", ID: "id is", TEXT: "body holds" }[kind];
    return queue ? `of ${queue}` : `whose ${part ?? `header ${header} is`} “${value}”`;
  }

  function sampleRow({ place, location, type, body }) {
    const row = document.createElement("li");
    row.textContent = `${place.toLowerCase().replace("_", " ")} ${location} · ${type} · ${body.slice(0, 120)}`;
    return row;
  }

  async function count(fields) {
    question.hidden = true;
    const address = `${form.getAttribute("action")}?dryRun=true`;
    const found = await follow(address, fields, (count) => `Counted ${messages(count)} so far.`);
    const sample = found > 0 && form.dataset.find ? await (await post(form.dataset.find, fields)).json() : [];
    progress.textContent = found === 0 ? `There is no message ${meaning(fields)}.` : "";
    question.querySelector("h2").textContent =
      `Destroy ${messages(found)} ${meaning(fields)} for good, and any more that have come since?`;
    question.querySelector("ul").replaceChildren(...sample.map(sampleRow));
    question.querySelector("ul").hidden = sample.length === 0;
    question.querySelector("button").onclick = () => whileBusy(() => act(fields));
    question.hidden = found === 0;
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    whileBusy(() => (question ? count(fields) : act(fields)));
  });

  // What was counted is no longer what the form says.
  form.addEventListener("input", () => {
    question.hidden = true;
    progress.textContent = "";
    form.elements.header.hidden = form.elements.header.disabled = form.elements.kind.value !== "HEADER";
  });
}
