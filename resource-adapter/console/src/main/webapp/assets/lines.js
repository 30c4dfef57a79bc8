// Requests whose answer comes a line of JSON at a time.
"use strict";

async function post(address, fields) {
  const response = await fetch(address, {
    method: "POST",
    headers: { "Content-Type": "application/json", "HX-Request": "true" },
    body: JSON.stringify(fields),
  });
  if (!response.ok) {
    throw new Error(reasonOf({ status: response.status, responseText: await response.text() }));
  }
  return response;
}

// The last line that it gives is the one that says "finished".
async function* linesOf(address, fields) {
  const reader = (await post(address, fields)).body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const texts = part.value.split("\n");
    texts[0] = rest + texts[0];
    rest = texts.pop();
    for (const line of texts.map((text) => JSON.parse(text))) {
      if (line.error) {
        throw new Error(line.error);
      }
      yield line;
      if (line.finished) {
        return;
      }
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
    say(error.message, "stuck");
  } finally {
    controls.forEach((control) => (control.disabled = false));
  }
}
