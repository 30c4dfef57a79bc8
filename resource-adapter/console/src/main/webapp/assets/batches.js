"use strict";

// Runs an action that works in batches, with its progress. On a page with a question, a dry run comes first.
{
  const form = document.querySelector("form.batches");
  const progress = document.getElementById("progress");
  const question = document.getElementById("question");

  const messages = (count) => `${count.toLocaleString("en")} ${count === 1 ? "message" : "messages"}`;

  async function post(address, fields) {
    const response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(fields),
    });
    if (!response.ok) {
      throw new Error(reasonOf({ status: response.status, responseText: await response.text() }));
    }
    return response;
  }

  // Gives the number of messages, from the last line of the answer.
  async function follow(address, fields, describe) {
    progress.textContent = describe(0);
    const reader = (await post(address, fields)).body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop();
      for (const line of lines.map((text) => JSON.parse(text))) {
        if (line.error) {
          throw new Error(line.error);
        } else if (line.finished) {
          return line.messages;
        }
        progress.textContent = describe(line.messages);
      }
    }
    throw new Error("The server's answer broke off. The audit says how far it came.");
  }

  async function whileBusy(work) {
    const controls = [...document.querySelectorAll("main :is(button, input, select):enabled")];
    controls.forEach((control) => (control.disabled = true));
    try {
      await work();
    } catch (error) {
      progress.textContent = "";
      say(error.message, "stuck");
    } finally {
      controls.forEach((control) => (control.disabled = false));
    }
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
