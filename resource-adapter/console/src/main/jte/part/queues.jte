@import io.parley.console.draw.Chart
@import io.parley.console.page.NamedList
@import io.parley.console.page.OverviewPages
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@param NamedList<OverviewPages.QueueRow> rows
@param boolean mayChange
<section id="queues">
  <h2>Queues</h2>
  @template.part.nameFilter(list = rows)
  <div class="card">
    @if(rows.items().isEmpty())
      <p class="empty">${rows.whenEmpty("No queue is defined yet. Deploy an application with a broker.sql, or use parley apply.")}</p>
    @else
      <table>
        <thead>
          <tr>
            <th>Queue</th><th>Status</th><th class="number">Waiting</th><td></td><th class="number">Oldest</th><th class="number">Parked</th>
            <th class="number">Dead letters</th><th class="number">Readers</th><th>Program</th>@if(mayChange)<td></td>@endif
          </tr>
        </thead>
        <tbody>
          @for(var row : rows.items())
            !{var queue = row.figures(); var on = row.queue().enabled(); var failures = Links.to("failures", "queue", queue.name());}
            <tr id="${Links.queue(queue.name())}">
              <td class="name"><a href="${Links.queue(queue.name())}">${queue.name()}</a></td>
              <td><span class="standing ${on ? "good" : "stuck"}" title="${row.queue().disabledReason()}">${on ? "On" : "Off"}</span></td>
              <td class="number ${queue.waiting() == 0 ? "faint" : ""}">
                ${Formats.count(queue.waiting())}
                @if(queue.waitingToEnter() > 0)<p class="faint small">${Formats.count(queue.waitingToEnter())} to enter</p>@endif
              </td>
              <td>
                @if(row.spark() != null)
                  <svg class="spark series0" viewBox="0 0 ${Chart.WIDTH} ${Chart.HEIGHT}" preserveAspectRatio="none" aria-hidden="true">
                    <path class="area" d="${row.spark().fill()}"/><path class="line" d="${row.spark().stroke()}"/>
                  </svg>
                @endif
              </td>
              <td class="number ${queue.waiting() == 0 ? "faint" : ""}">${queue.waiting() == 0 ? "–" : Formats.span(queue.waitingAgeMillis() / 1000.0)}</td>
              <td class="number faint">@if(queue.parked() == 0)0@else<a class="standing stuck" href="${failures}">${Formats.count(queue.parked())}</a>@endif</td>
              <td class="number faint">@if(queue.deadLetters() == 0)0@else<a class="standing warning" href="${failures}">${Formats.count(queue.deadLetters())}</a>@endif</td>
              <td class="number ${queue.readers() == 0 ? "faint" : ""}">${queue.readers()}</td>
              <td class="muted">${queue.programs().isEmpty() ? "–" : Formats.classes(queue.programs())}</td>
              @if(mayChange)<td class="number">@template.part.toggle(queue = queue.name(), on = on)</td>@endif
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
  </div>
  @template.part.pager(pager = rows.pager())
</section>
