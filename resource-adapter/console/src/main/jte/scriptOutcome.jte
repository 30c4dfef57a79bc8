@import io.parley.console.page.Frame
@import io.parley.console.page.ScriptPage
@import io.parley.console.text.Formats
@param Frame frame
@param ScriptPage.Outcome model
!{var applied = model.transcript().applied();}
@if(applied == null)
  @template.part.scriptEnd(model = model.transcript().errors())
@else
  <section>
    <h2>${Formats.count(applied.changes().size(), "change")} ${model.dryRun() ? "would be made" : "made"}</h2>
    @for(var change : applied.changes())<p class="mono">${change.toString()}</p>@endfor
    @for(var finding : applied.findings())<p class="muted">${finding.toString()}</p>@endfor
  </section>
  @if(!applied.losses().isEmpty())
    <section id="${model.dryRun() ? "question" : "losses"}">
      <h2>${model.dryRun() ? "Nothing was changed. Apply with force, and lose these for good, with any more that have come since?" : "It was forced"}</h2>
      @for(var loss : applied.losses())<p class="note"><span class="standing stuck">Loss</span> ${loss}</p>@endfor
      @if(model.dryRun())
        <p class="note"><button id="force" class="danger" data-shows-answer hx-post="script/apply/FORCE" hx-vals="${model.request()}" hx-target="#outcome" hx-disabled-elt="main button">Apply with force</button></p>
      @endif
    </section>
  @endif
@endif
