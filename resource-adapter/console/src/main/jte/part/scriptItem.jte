@import io.parley.console.page.ScriptPage
@import io.parley.engine.runner.remote.Transcript
@param Transcript.Item model
<section>
  @if(model.table() != null)
    <div class="card">
      <table>
        <thead><tr>@for(var column : model.table().columns())<th>${column}</th>@endfor</tr></thead>
        <tbody>
          @for(var row : model.table().rows())
            <tr>@for(var cell : row)<td>${ScriptPage.text(cell)}</td>@endfor</tr>
          @endfor
        </tbody>
      </table>
    </div>
  @else
    <p class="mono">${model.notice() == null ? model.printed() : model.notice().toString()}</p>
  @endif
</section>
