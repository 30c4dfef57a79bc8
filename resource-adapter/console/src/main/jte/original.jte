@import io.parley.console.page.AuditPages
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@param Frame frame
@param AuditPages.Original model
!{var found = model.found(); var message = found.message();}
@template.layout(frame = frame, title = Formats.type(message.type()), section = "Audit", content = @`
  <p class="kind">Original</p>
  <h1>${Formats.type(message.type())}</h1>
  <p class="lead">The message from ${found.fromService()} to ${found.toService()}, in ${found.location()}, as it was before its body was corrected.</p>
  @template.part.body(body = message.body(), preview = model.body(), address = "audit/" + model.entry())
  @template.part.headers(headers = message.headers())
`)
