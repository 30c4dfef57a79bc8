@import io.parley.console.page.AuditPages
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@param Frame frame
@param AuditPages.Listing model
@template.layout(frame = frame, title = "Audit", section = "Audit", renewSeconds = 10, content = @`
  <h1>Audit</h1>
  <p class="lead">What operators have done to the broker, on any server or by the command, newest first. An entry is kept for ${Formats.span(model.retention().toSeconds())}.</p>
  <section>
    <div class="heading">
      <form action="audit" class="filter" autocomplete="off">
        <input type="search" name="text" value="${model.text()}" size="34" placeholder="User, action or queue" aria-label="Text to look for">
        <button>Filter</button>
      </form>
      @if(frame.caller().mayChange())<div class="actions"><a class="button" href="erase">Erase messages…</a></div>@endif
    </div>
    <div class="card" id="entries">
      @if(model.entries().isEmpty())
        <p class="empty">@if(model.text().isEmpty())The audit is empty.@else No entry holds this text. <a href="audit">Show all</a>@endif</p>
      @else
        <table>
          <thead><tr><th>Time (UTC)</th><th>User</th><th>Action</th><th class="number">Affected</th><th>Outcome</th></tr></thead>
          <tbody>
            @for(var entry : model.entries())
              <tr>
                <td class="muted">${Formats.time(entry.startedAt())}</td>
                <td>${entry.user()} <span class="faint">${entry.address()}</span></td>
                <td class="name">${entry.action()}@if(entry.keptOriginal()) <a href="audit/${entry.id().toString()}">Original</a>@endif</td>
                <td class="number">${entry.affected() == 0 ? "" : Formats.count(entry.affected())}</td>
                <td><span class="standing ${entry.finished() ? "good" : "warning"}">${entry.finished() ? "Done" : "Not finished"}</span></td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
    </div>
    @template.part.pager(pager = model.pager())
  </section>
`)
