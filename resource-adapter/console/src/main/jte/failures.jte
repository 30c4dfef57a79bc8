@import io.parley.FailedMessage
@import io.parley.console.page.FailurePages
@import io.parley.console.page.FilterFields
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.StatusLabel
@param Frame frame
@param FailurePages.Listing model
!{var causes = model.causes(); var filter = causes.filter(); boolean mayAct = frame.caller().mayChange() && causes.total() > 0;}
@template.layout(frame = frame, title = "Failures", section = "Failures", renewSeconds = 10, content = @`
  <h1>Failures</h1>
  <p class="lead">Messages that are failing in their queues, and dead letters, by cause.</p>
  <section>
    <div class="heading">
      <form action="failures" class="filter" autocomplete="off">
        <select name="queue" aria-label="Queue">
          <option value="">All queues</option>
          @for(var queue : model.queues())<option value="${queue}" selected="${queue.equals(filter.queue())}">${queue}</option>@endfor
        </select>
        <select name="state" aria-label="State">
          <option value="">All states</option>
          @for(var state : FailedMessage.State.values())<option value="${state}" selected="${state == filter.state()}">${StatusLabel.of(state).words()}</option>@endfor
        </select>
        @if(filter.cause() != null)<label><input type="checkbox" name="cause" value="${filter.cause()}" checked> ${filter.cause()}</label>@endif
        @if(filter.until() != null)<label><input type="checkbox" name="until" value="${filter.until().toString()}" checked> Until ${Formats.time(filter.until())}</label>@endif
      </form>
      @if(mayAct)
        <div class="actions">
          <a class="button" href="${FilterFields.link("failures/all/RETRY", filter)}">Retry all ${Formats.count(causes.total())}…</a>
          <a class="button" href="${FilterFields.link("failures/all/DISCARD", filter)}">Discard all ${Formats.count(causes.total())}…</a>
        </div>
      @endif
    </div>
    @if(causes.total() > 0)@template.part.causes(causes = causes, withActions = mayAct)@endif
  </section>
  <section>
    <div class="heading">
      <h2>Messages</h2>
      <span class="muted">cause by cause, oldest first</span>
      @if(mayAct)<div class="actions" hx-include="#chosen">@template.part.remedies()</div>@endif
    </div>
    <%-- A browser would put ticks back by their place in the list, which may have changed. --%>
    <form class="card" id="chosen" autocomplete="off">
      @if(model.failures().isEmpty())
        <p class="empty">
          @if(causes.total() > 0)
            These have gone meanwhile. <a href="${FilterFields.link("failures", filter)}">Look again</a>
          @elseif(model.leftOut() == 0 && filter.until() == null)
            No message is failing, and there are no dead letters.
          @else
            No failure matches this filter.@if(model.leftOut() > 0) It hides ${Formats.count(model.leftOut(), "failure")}.@endif <a href="failures">Show all</a>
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
                <td>@template.part.standing(standing = StatusLabel.of(failure.state()))</td>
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
    @template.part.pager(pager = model.pager())
  </section>
`)
