@import io.parley.console.page.Frame
@import io.parley.console.page.RatePages
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@param Frame frame
@param RatePages.Listing model
!{var mayChange = frame.caller().mayChange();}
@template.layout(frame = frame, title = "Rate limits", section = "Rates", renewSeconds = 2, content = @`
  <h1>Rate limits</h1>
  <p class="lead">How many messages a queue's service programs may be called with, in all servers together. Running readers follow a change at once.</p>
  @template.part.nameFilter(list = model.limited())
  <section id="limits" class="card">
    @if(model.limited().items().isEmpty())
      <p class="empty">${model.limited().whenEmpty("No queue has a rate limit.")}</p>
    @else
      <table>
        <thead><tr><th>Queue</th><th>Limit</th><th class="number">Received in the last minute</th><th class="number">Waiting</th><th class="number">Time they need</th>@if(mayChange)<td></td>@endif</tr></thead>
        <tbody>
          @for(var it : model.limited().items())
            <tr id="${Links.queue(it.queue())}">
              <td class="name"><a href="${Links.queue(it.queue())}">${it.queue()}</a></td>
              <td>${Formats.rate(it.rate())}</td>
              <td class="number">${it.receivedLastMinute() == null ? "…" : Formats.count(it.receivedLastMinute())}</td>
              <td class="number">${it.waiting() == null ? "…" : Formats.count(it.waiting())}</td>
              <td class="number">${it.secondsNeeded() == 0 ? "–" : Formats.span(it.secondsNeeded())}</td>
              @if(mayChange)
                <td>
                  <form class="rate" hx-post="rates/limit" autocomplete="off">
                    <input type="hidden" name="queue" value="${it.queue()}">
                    @template.part.rateFields(rate = it.rate())
                    <button>Change</button>
                    <button type="button" hx-post="rates/remove" hx-confirm="Remove the limit of ${it.queue()}? Its programs are then called as fast as they can work.">Remove</button>
                  </form>
                </td>
              @endif
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
  </section>
  @template.part.pager(pager = model.limited().pager())
  @if(mayChange && !model.unlimited().isEmpty())
    <section id="unlimited">
      <h2>Limit another queue</h2>
      <form class="heading rate" hx-post="rates/limit" autocomplete="off">
        <select name="queue" aria-label="Queue" required>
          <option value="">Choose a queue</option>
          @for(var queue : model.unlimited())<option value="${queue}">${queue}</option>@endfor
        </select>
        @template.part.rateFields()
        <button class="primary">Limit</button>
      </form>
    </section>
  @endif
`)
