@import io.parley.console.page.Frame
@import io.parley.console.page.SchedulePages
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.engine.model.definition.ObjectKind
@import io.parley.engine.model.definition.Schedule
@param Frame frame
@param SchedulePages.Listing model
@template.layout(frame = frame, title = "Schedules", section = "Schedules", renewSeconds = 2, content = @`
  <h1>Schedules</h1>
  <p class="lead">Each sends one message at every time of its cron expression. Firing one sends its message now, and leaves its times as they are.</p>
  @template.part.nameFilter(list = model.schedules())
  <section id="schedules" class="card">
    @if(model.schedules().items().isEmpty())
      <p class="empty">${model.schedules().whenEmpty("No schedule is defined.")}</p>
    @else
      <table>
        <thead><tr><th>Schedule</th><th>Status</th><th>Times</th><th>Sends</th><th>Last (UTC)</th><th>Next (UTC)</th>@if(frame.caller().mayChange())<td></td>@endif</tr></thead>
        <tbody>
          @for(var it : model.schedules().items())
            !{var on = it.status() == Schedule.Status.ON; var link = Links.definition(ObjectKind.SCHEDULE, it.name());}
            <tr id="${link}">
              <td class="name"><a href="${link}">${it.name()}</a></td>
              <td><span class="standing ${on ? "good" : it.status() == Schedule.Status.PAUSED ? "warning" : "past"}">${Formats.words(it.status())}</span></td>
              <td class="name"><span class="mono">${it.cron()}</span><p class="muted small">${it.timeZone()}</p></td>
              <td class="name">${Formats.type(it.messageType())}<p class="muted small">${it.fromService()} to ${it.toService()}</p></td>
              <td class="muted">${it.last() == null ? "–" : Formats.time(it.last())}</td>
              <td>
                @if(it.next() == null)
                  –
                @else
                  !{var seconds = (it.next().toEpochMilli() - model.now()) / 1000.0;}
                  ${Formats.time(it.next())}<p class="muted small">${seconds > -1 ? "in " + Formats.span(seconds) : Formats.span(-seconds) + " late"}</p>
                @endif
              </td>
              @if(frame.caller().mayChange())
                <td class="number">
                  <button hx-post="schedules/fire" name="name" value="${it.name()}" hx-confirm="Send the message of ${it.name()} to ${it.toService()} now?">Fire</button>
                  @if(on)
                    <button hx-post="schedules/pause" name="name" value="${it.name()}" hx-confirm="Pause ${it.name()}? Nothing is ever sent for the times that pass until it is resumed.">Pause</button>
                  @else
                    <button hx-post="schedules/resume" name="name" value="${it.name()}" class="primary">Resume</button>
                  @endif
                </td>
              @endif
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
  </section>
  @template.part.pager(pager = model.schedules().pager())
`)
