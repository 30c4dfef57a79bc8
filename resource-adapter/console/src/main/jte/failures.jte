@import io.parley.console.page.FailurePages
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.Standing
@param Frame frame
@param FailurePages.Listing model
@template.layout(frame = frame, title = "Failures", section = "Failures", content = @`
  <h1>Failures</h1>
  <p class="lead">Messages that are failing in their queues, and dead letters, oldest first.</p>
  <section>
    <div class="heading">
      <form action="failures" class="filter" autocomplete="off">
        <select name="queue" aria-label="Queue">
          <option value="">All queues</option>
          @for(var queue : model.queues())<option value="${queue}" selected="${queue.equals(model.queue())}">${queue}</option>@endfor
        </select>
      </form>
      @if(frame.caller().mayChange() && !model.failures().isEmpty())
        <div class="actions" hx-include="#chosen">@template.part.remedies()</div>
      @endif
    </div>
    <%-- A browser would put ticks back by their place in the list, which may have changed. --%>
    <form class="card" id="chosen" autocomplete="off">
      @if(model.failures().isEmpty())
        <p class="empty">
          @if(model.queue() == null)
            No message is failing, and there are no dead letters.
          @else
            Queue ${model.queue()} has no failures. <a href="failures">Show those of all queues</a>
          @endif
        </p>
      @else
        <table>
          <thead>
            <tr>
              @if(frame.caller().mayChange())<th class="choice"><input type="checkbox" id="all" aria-label="Choose all"></th>@endif
              <th>Message</th><th>State</th><th>Queue</th><th>Dialog</th><th class="number">Attempts</th><th class="number">Failed at (UTC)</th>
            </tr>
          </thead>
          <tbody>
            @for(var failure : model.failures())
              <tr>
                @if(frame.caller().mayChange())<td class="choice"><input type="checkbox" name="id" value="${failure.id().toString()}" aria-label="Choose" data-label="${Formats.label(failure)}"></td>@endif
                <td class="name">
                  <a href="${Links.failure(failure.id())}">${Formats.type(failure.message().type())}</a>
                  <p class="muted reason">${Formats.cut(failure.reason(), 200)}</p>
                </td>
                <td>@template.part.standing(standing = Standing.of(failure.state()))</td>
                <td><a href="${Links.queue(failure.queue())}">${failure.queue()}</a></td>
                <td><a class="mono" href="${Links.dialog(failure.conversationId())}">${Formats.id(failure.conversationId())}</a></td>
                <td class="number">${failure.attempts()}</td>
                <td class="number">${Formats.time(failure.failedAt())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
    </form>
    @if(model.more() > 0)
      <nav class="pager"><a class="button" href="${Links.to("failures", "queue", model.queue(), "max", model.more())}">Show more</a></nav>
    @elseif(!model.all())
      <p class="muted note">These are the oldest ${Formats.count(model.failures().size())}. Later ones appear as these are dealt with.</p>
    @endif
  </section>
`)
