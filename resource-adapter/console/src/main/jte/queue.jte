@import io.parley.console.page.Frame
@import io.parley.console.page.OverviewPages
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.engine.model.definition.ObjectKind
@param Frame frame
@param OverviewPages.OneQueue model
!{var queue = model.queue(); var figures = model.figures(); var entering = figures == null ? 0 : figures.waitingToEnter();}
@template.layout(frame = frame, title = queue.name(), section = "Overview", renewSeconds = 2, content = @`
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
  <p class="lead">
    @if(figures == null)
      Counting the messages…
    @else
      ${figures.programs().isEmpty() ? "No service program reads it." : "Read by " + Formats.classes(figures.programs()) + ", with " + Formats.count(figures.readers(), "reader") + " at work."}
    @endif
    @if(queue.maxRate().isPresent())Its <a href="rates">rate limit</a> is ${Formats.rate(queue.maxRate().get())}.@endif
  </p>
  @template.part.findings(findings = model.findings())
  <section id="trends">
    <div class="heading">
      <h2>Trends</h2>
      @template.part.periods(chosen = model.period(), link = period -> Links.to("queue", "name", queue.name(), "period", period))
    </div>
    @template.part.charts(charts = model.charts())
  </section>
  @if(entering > 0)
    <section id="entering">
      <h2>Waiting to enter</h2>
      <p class="card empty">
        The transmission queue holds <a href="${model.entering()}">${Formats.count(entering, "message")}</a> for this queue${queue.enabled() ? "" : ", until it is resumed"}.
      </p>
    </section>
  @endif
  @if(entering == 0 || figures.depth() > 0)
    <section id="inside">
      <div class="heading">
        <h2>Messages</h2>
        <span class="muted">oldest first</span>
      </div>
      <div id="messages" hx-get="${model.messages()}" hx-trigger="load"><p class="card empty">Reading the queue…</p></div>
    </section>
  @endif
`)
