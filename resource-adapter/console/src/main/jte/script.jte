@import io.parley.console.page.Frame
@param Frame frame
@param String model
@template.layout(frame = frame, title = "Run a script", section = "Definitions", content = @`
  <h1>Run a script</h1>
  <p class="lead">Run carries out each statement in turn. Apply brings the definitions to what the script ends with, in one transaction, and asks before a change that destroys messages or breaks open dialogs.</p>
  @if(frame.caller().mayChange())
    <form data-shows-answer hx-target="#outcome" hx-disabled-elt="main button" autocomplete="off">
      <textarea name="text" class="card code" rows="12" spellcheck="false" aria-label="The script">${model}</textarea>
      <div class="heading">
        <button id="run" type="button" class="primary">Run</button>
        <button id="preview" hx-post="script/apply/DRY_RUN">Show what Apply would change</button>
        <button id="apply" hx-post="script/apply/SAFE">Apply</button>
      </div>
    </form>
    <div id="outcome" aria-live="polite"></div>
    <script src="assets/lines.js" defer></script>
    <script src="assets/script.js" defer></script>
  @endif
`)
