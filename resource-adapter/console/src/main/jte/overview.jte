@import io.parley.console.page.Frame
@import io.parley.console.page.OverviewPages
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@param Frame frame
@param OverviewPages.Whole model
!{var figures = model.figures();}
@template.layout(frame = frame, title = "Overview", section = "Overview", renewSeconds = 2, content = @`
  <h1 class="verdict ${model.verdict().tone()}">${model.verdict().words()}</h1>
  <p class="lead">
    @if(figures == null)
      Counting the messages…
    @else
      Broker <span class="mono" title="${figures.brokerId().toString()}">${Formats.id(figures.brokerId())}</span> on ${figures.database()}
    @endif
  </p>
  @if(model.findings() != null)
    @template.part.findings(findings = model.findings(), most = model.allFindings() ? model.findings().size() : 5)
  @endif
  @if(figures != null)
    <section id="trends">
      <div class="heading">
        <h2>Trends</h2>
        @template.part.periods(chosen = model.period(), link = period -> Links.to("./", "period", period))
      </div>
      @template.part.charts(charts = model.charts())
    </section>
    @template.part.queues(rows = model.queues(), mayChange = frame.caller().mayChange())
    @template.part.network(figures = figures, routes = model.routes())
  @endif
`)
