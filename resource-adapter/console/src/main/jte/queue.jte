@import io.parley.console.page.Frame
@import io.parley.console.page.OverviewPages
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.engine.model.definition.ObjectKind
@param Frame frame
@param OverviewPages.OneQueue model
!{var queue = model.queue(); var figures = model.figures();}
@template.layout(frame = frame, title = queue.name(), section = "Overview", content = @`
  <div id="live" hx-get="${Links.queue(queue.name())}" hx-trigger="every 2s" hx-select="#live" hx-swap="outerHTML">
    <p class="kind">Queue</p>
    <div class="heading">
      <h1>${queue.name()}</h1>
      <span class="standing ${queue.enabled() ? "good" : "stuck"}">${queue.enabled() ? "On" : "Off"}</span>
      <div class="actions">
        <a class="button" href="${Links.definition(ObjectKind.QUEUE, queue.name())}">Definition</a>
        <a class="button" href="${Links.to("failures", "queue", queue.name())}">Failures</a>
        @if(frame.caller().mayChange())<a class="button" href="${Links.to("purge", "queue", queue.name())}">Purge…</a>@endif
        @if(frame.caller().mayChange())@template.part.toggle(queue = queue.name(), on = queue.enabled())@endif
      </div>
    </div>
    @if(figures != null)
      <p class="lead">
        ${figures.programs().isEmpty() ? "No service program reads it." : "Read by " + Formats.classes(figures.programs()) + ", with " + Formats.count(figures.readers(), "reader") + " at work."}
        @if(figures.waitingToEnter() > 0)<a href="transmission">${Formats.count(figures.waitingToEnter(), "message")} for it in the transmission queue</a>@endif
      </p>
    @endif
    @template.part.findings(findings = model.findings())
    @template.part.charts(charts = model.charts())
  </div>
  <section>
    <div class="heading">
      <h2>Messages</h2>
      <span class="muted">oldest first</span>
      <a class="actions" href="${model.messages()}" hx-get="${model.messages()}" hx-target="#messages">Refresh</a>
    </div>
    <div id="messages" hx-get="${model.messages()}" hx-trigger="load"><p class="card empty">Reading the queue…</p></div>
  </section>
`)
