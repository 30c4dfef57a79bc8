@import io.parley.console.page.Frame
@param Frame frame
@param String model
@template.layout(frame = frame, title = "End dialogs", section = "Dialogs", content = @`
  <div hx-get="${model}" hx-trigger="load" hx-swap="outerHTML">
    <h1>End dialogs</h1>
    <p class="lead">Nothing is ended until the sides have been counted, and you have agreed. <a href="dialogs">Back to the dialogs</a></p>
  </div>
`)
