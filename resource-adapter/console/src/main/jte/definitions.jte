@import io.parley.console.page.DefinitionPages
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@import io.parley.console.text.Layouts
@import io.parley.console.text.Links
@import io.parley.engine.model.definition.ObjectKind
@param Frame frame
@param DefinitionPages.Listing model
@template.layout(frame = frame, title = "Definitions", section = "Definitions", content = @`
  <div class="heading">
    <h1>Definitions</h1>
    <div class="actions">
      @if(frame.caller().mayChange())<a class="button" href="script">Run a script</a>@endif
      <a class="button" href="api/export" download="broker.sql">Export as a script</a>
    </div>
  </div>
  <section class="browser">
    <nav aria-label="Kinds">
      @for(var count : model.counts().entrySet())
        <a href="${Links.to("definitions", "kind", count.getKey())}" aria-current="${count.getKey() == model.kind() ? "true" : null}">${Formats.kinds(count.getKey())}<span class="faint">${count.getValue() == 0 ? "" : Formats.count(count.getValue())}</span></a>
      @endfor
    </nav>
    <div>
      @template.part.nameFilter(list = model.entries())
      @for(var entry : model.entries().items())
        !{var name = entry.definition().name();}
        <details class="card definition" open="${!entry.builtIn() || model.name() != null}">
          <summary><h3>${name}</h3>@if(entry.builtIn()) <span class="faint">built in</span>@elseif(entry.expired()) <span class="standing stuck">Expired</span>@endif</summary>
          @for(var statement : entry.statements())
            @if(!statement.remark().isEmpty())<p class="remark">${statement.remark()}</p>@endif
            @template.part.code(tokens = Layouts.sql(statement.script()))
          @endfor
          @template.part.objects(label = "Uses", names = entry.uses())
          @template.part.objects(label = "Used by", names = entry.usedBy())
          @if(model.kind() == ObjectKind.QUEUE && !entry.builtIn())
            <p class="related"><span class="muted">See</span> <a href="${Links.queue(name)}">its messages</a></p>
          @elseif(model.kind() == ObjectKind.SERVICE)
            <p class="related"><span class="muted">See</span> <a href="${Links.to("dialogs", "service", name)}">its dialogs</a> <a href="${Links.to("map", "service", name)}">its partners</a></p>
          @endif
        </details>
      @else
        <p class="card empty">${model.entries().whenEmpty("No " + model.kind().noun() + (model.name() == null ? "" : " of the name " + model.name()) + " is defined.")}</p>
      @endfor
      @template.part.pager(pager = model.entries().pager())
    </div>
  </section>
`)
