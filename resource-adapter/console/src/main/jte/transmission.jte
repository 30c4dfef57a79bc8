@import io.parley.console.page.Frame
@import io.parley.console.page.TransmissionPage
@import io.parley.console.text.Choices
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.engine.admin.browse.Transmissions
@param Frame frame
@param TransmissionPage.Listing model
!{var queue = model.queue(); var query = model.query(); var messages = queue.messages().page().items();}
@template.layout(frame = frame, title = "Transmission queue", section = "Transmission", renewSeconds = query.readsAll() ? 0 : 10, content = @`
  <h1>Transmission queue</h1>
  <p class="lead">Messages that have been sent and have not reached their queue yet.</p>
  @if(queue.undelivered() > 0)
    <p class="lead" id="undelivered">
      <span class="standing warning">${Formats.count(queue.undelivered(), "dead letter")}</span>
      Messages that could not be delivered have left this queue, and are under <a href="failures">Failures</a>.
    </p>
  @endif
  @if(queue.groups().isEmpty())
    <section><p class="card empty">No message is waiting to be transmitted.</p></section>
  @else
    <section id="ways">
      <h2>By destination and cause</h2>
      <div class="card">
        <table>
          <thead><tr><th>From</th><th>To</th><th>Cause</th><th class="number">Messages</th><th class="number">Dialogs</th><th class="number">Oldest</th><th></th></tr></thead>
          <tbody>
            @for(var group : model.groups().items())
              !{var heading = group.heading(); var cause = TransmissionPage.cause(heading);}
              <tr>
                <td class="name">${heading.from()}</td>
                <td class="name">${heading.to()}</td>
                <td class="name muted">${cause}</td>
                <td class="number"><a href="${Links.to("transmission", "from", heading.from(), "to", heading.to(), "cause", cause, "all", query.get("all"))}">${Formats.count(group.messages())}</a></td>
                <td class="number">${Formats.count(group.dialogs())}</td>
                <td class="number">${Formats.span((model.now() - group.oldestEnqueuedAt()) / 1000.0)}</td>
                <td><a href="${Links.diagnose(heading.from(), heading.to())}">Diagnose</a></td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
      @template.part.pager(pager = model.groups().pager(), label = "Pages of groups")
      @if(!queue.messages().complete())<p class="muted note">Counted in the first ${Formats.count(queue.messages().examined(), "dialog")}.</p>@endif
    </section>
    <section id="unsent">
      <div class="heading">
        <h2>Messages</h2>
        <span class="muted">${query.get("cause") == null ? "dialog by dialog" : query.get("cause")}</span>
        <form action="transmission" class="filter actions" autocomplete="off">
          @template.part.choice(query = query, name = "from", any = "From any service", options = Choices.names(model.names(Transmissions.Heading::from)))
          @template.part.choice(query = query, name = "to", any = "To any service", options = Choices.names(model.names(Transmissions.Heading::to)))
        </form>
      </div>
      <div class="card">
        @if(messages.isEmpty())
          <p class="empty">No message that was looked at matches this filter.</p>
        @else
          <table>
            <thead><tr><th>From</th><th>To</th>@template.part.messageHeadings()</tr></thead>
            <tbody>
              @for(var unsent : messages)
                <tr>
                  <td>${Formats.tail(unsent.heading().from(), 30)}</td>
                  <td>${Formats.tail(unsent.heading().to(), 30)}</td>
                  @template.part.messageCells(message = unsent.message(), now = model.now())
                </tr>
              @endfor
            </tbody>
          </table>
        @endif
      </div>
      @template.part.footer(footer = model.footer())
    </section>
  @endif
`)
