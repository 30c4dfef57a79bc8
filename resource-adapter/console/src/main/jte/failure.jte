@import io.parley.console.page.FailurePages
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@import io.parley.console.text.Layouts
@import io.parley.console.text.Links
@import io.parley.console.text.StatusLabel
@param Frame frame
@param FailurePages.Detail model
!{var failure = model.failure(); var message = failure.message();}
@template.layout(frame = frame, title = Formats.type(message.type()), section = "Failures", content = @`
  <p class="kind">Failure</p>
  <div class="heading">
    <h1>${Formats.type(message.type())}</h1>
    @template.part.standing(standing = StatusLabel.of(failure.state()))
    @if(frame.caller().mayChange())
      <form class="actions" data-then="failures">
        <input type="hidden" name="id" value="${failure.id().toString()}" data-label="${Formats.label(failure)}">
        @template.part.remedies()
      </form>
    @endif
  </div>
  <p class="lead">${failure.reason()}</p>
  <section>
    <dl class="card facts">
      <dt>Id</dt><dd class="mono">${failure.id().toString()}</dd>
      <dt>Queue</dt><dd><a href="${Links.queue(failure.queue())}">${failure.queue()}</a></dd>
      <dt>Sent</dt><dd>from ${failure.fromService()} to ${failure.toService()}, on ${failure.contract()}</dd>
      <dt>Dialog</dt><dd><a class="mono" href="${Links.dialog(failure.conversationId())}">${failure.conversationId().toString()}</a></dd>
      @if(failure.sequenceNumber() >= 0)<dt>Sequence number</dt><dd>${Formats.count(failure.sequenceNumber())}</dd>@endif
      <dt>Cause</dt><dd><a href="${Links.to("failures", "queue", failure.queue(), "cause", failure.cause())}">${failure.cause()}</a></dd>
      <dt>Attempts</dt><dd>${failure.attempts()}</dd>
      <dt>Failed at</dt><dd>${Formats.time(failure.failedAt())} UTC</dd>
    </dl>
  </section>
  @template.part.body(body = message.body(), preview = model.body(), address = Links.failure(failure.id()))
  @if(frame.caller().mayChange() && model.editable().isPresent())
    <details class="note" id="correction">
      <summary>Correct the body</summary>
      <%-- A browser drops the first line break of a text area. --%>
      <form hx-post="${Links.failure(failure.id())}/correct" data-then="failures" autocomplete="off">
        <textarea name="text" class="card code" rows="12" spellcheck="false" aria-label="The corrected body">${"\n" + model.editable().get().text()}</textarea>
        <button class="primary">Retry with this body</button>
        <span class="muted">The audit keeps the original.</span>
      </form>
    </details>
  @endif
  @template.part.headers(headers = message.headers())
  @if(!failure.stackTrace().isEmpty())
    <section>
      <h2>Stack trace</h2>
      <div class="card" id="trace">@template.part.code(tokens = Layouts.stackTrace(failure.stackTrace()))</div>
    </section>
  @endif
`)
