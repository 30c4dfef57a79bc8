@import io.parley.console.page.Frame
@import io.parley.console.page.NamedList
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.engine.admin.watch.TopicFigures
@import io.parley.engine.model.definition.ObjectKind
@import java.util.List
@import java.util.Optional
@param Frame frame
@param Optional<NamedList<TopicFigures>> model
@template.layout(frame = frame, title = "Topics", section = "Topics", renewSeconds = 3, content = @`
  <h1>Topics</h1>
  <p class="lead">
    A subscription's lag is what it has yet to be sent, or to pass over, while it catches up with its topic's history.
    Waiting is what the topic's service has sent to the subscriber, and has yet to be received.
  </p>
  @if(model.isPresent())@template.part.nameFilter(list = model.get())@endif
  @for(var topic : model.map(NamedList::items).orElse(List.of()))
    <section class="topic">
      <div class="heading">
        <h2><a href="${Links.definition(ObjectKind.TOPIC, topic.name())}">${topic.name()}</a></h2>
        <span class="muted">
          from <a href="${Links.to("map", "service", topic.service())}">${topic.service()}</a>
          · ${topic.retentionMinutes() == 0 ? "no history" : Formats.count(topic.kept(), "message") + " kept, each for " + Formats.span(topic.retentionMinutes() * 60.0)}
        </span>
      </div>
      <div class="card">
        @if(topic.subscriptions().isEmpty())
          <p class="empty">Nobody has subscribed.</p>
        @else
          <table>
            <thead><tr><th>Subscription</th><th>Subscriber</th><th>State</th><th class="number">Lag</th><th class="number">Waiting</th><th class="number">Oldest</th></tr></thead>
            <tbody>
              @for(var it : topic.subscriptions())
                <tr>
                  <td class="name"><a href="${Links.definition(ObjectKind.SUBSCRIPTION, it.name())}">${it.name()}</a></td>
                  <td class="name"><a href="${Links.to("map", "service", it.service())}">${it.service()}</a></td>
                  <td><span class="standing ${it.catchingUp() || it.lag() > 0 ? "warning" : "good"}">${it.catchingUp() || it.lag() > 0 ? "Catching up" : "Live"}</span></td>
                  <td class="number ${it.lag() == 0 ? "faint" : ""}">${Formats.count(it.lag())}</td>
                  <td class="number ${it.waiting() == 0 ? "faint" : ""}">${Formats.count(it.waiting())}</td>
                  <td class="number ${it.waiting() == 0 ? "faint" : ""}">${it.waiting() == 0 ? "–" : Formats.span(it.oldestAgeMillis() / 1000.0)}</td>
                </tr>
              @endfor
            </tbody>
          </table>
        @endif
      </div>
    </section>
  @else
    <section class="card empty">${model.isEmpty() ? "Counting…" : model.get().whenEmpty("No topic is defined.")}</section>
  @endfor
  @if(model.isPresent())@template.part.pager(pager = model.get().pager())@endif
`)
