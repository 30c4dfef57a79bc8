// Runs a script, and shows its output as it comes. What it has received is committed only once the page has that.
"use strict";

{
  const outcome = document.getElementById("outcome");
  const run = document.getElementById("run");

  run.addEventListener("click", () =>
    whileBusy(async () => {
      notice.hidden = true;
      outcome.replaceChildren();
      for await (const { html, receipt } of linesOf("script/run", { text: run.form.elements.text.value })) {
        outcome.insertAdjacentHTML("beforeend", html);
        if (receipt) {
          await post("api/run/receipt", { receipt });
        }
      }
    }),
  );

  // The question was about another script.
  run.form.addEventListener("input", () => document.getElementById("question")?.remove());
}
