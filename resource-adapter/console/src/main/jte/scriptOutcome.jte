@import io.parley.console.page.Frame
@import io.parley.console.page.ScriptPage
@import io.parley.console.text.Formats
@param Frame frame
@param ScriptPage.Outcome model
!{var transcript = model.transcript(); var applied = transcript.applied();}
<section>
  @if(!transcript.errors().isEmpty())
    <h2>It stopped with an error</h2>
    @for(var error : transcript.errors())<p class="card code">${error.toString()}</p>@endfor
  @elseif(applied == null)
    <h2>It has run</h2>
  @else
    <h2>${Formats.count(applied.changes().size(), "change")} ${model.dryRun() ? "would be made" : "made"}</h2>
    @for(var change : applied.changes())<p class="mono">${change.toString()}</p>@endfor
    @for(var loss : applied.losses())<p><span class="standing stuck">Loss</span> ${loss}</p>@endfor
    @for(var finding : applied.findings())<p class="muted">${finding.toString()}</p>@endfor
  @endif
</section>
@for(var item : transcript.items())
  <section>
    @if(item.table() != null)
      <div class="card">
        <table>
          <thead><tr>@for(var column : item.table().columns())<th>${column}</th>@endfor</tr></thead>
          <tbody>
            @for(var row : item.table().rows())
              <tr>@for(var cell : row)<td>${ScriptPage.Outcome.text(cell)}</td>@endfor</tr>
            @endfor
          </tbody>
        </table>
      </div>
    @else
      <p class="mono">${item.notice() == null ? item.printed() : item.notice().toString()}</p>
    @endif
  </section>
@endfor
