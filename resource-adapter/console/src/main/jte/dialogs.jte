@import io.parley.console.page.DialogPages
@import io.parley.console.page.Frame
@import io.parley.console.text.Choices
@param Frame frame
@param DialogPages.Listing model
!{var query = model.query(); var mayEnd = frame.caller().mayChange() && !model.sides().isEmpty();}
@template.layout(frame = frame, title = "Dialogs", section = "Dialogs", renewSeconds = query.readsAll() ? 0 : 10, content = @`
  <h1>Dialogs</h1>
  <p class="lead">Each side that this broker holds. A dialog between two local services has two.</p>
  <section>
    <div class="heading">
      <form action="dialogs" class="filter heading" autocomplete="off">
        @template.part.choice(query = query, name = "service", any = "All services", options = Choices.names(model.services()))
        @template.part.choice(query = query, name = "farService", any = "Any far service", options = Choices.names(model.services()))
        @template.part.choice(query = query, name = "state", any = "Any state", options = Choices.dialogStates())
        @template.part.choice(query = query, name = "olderThan", any = "Any age", options = Choices.ages())
      </form>
      @if(mayEnd)
        <div class="actions">
          <button form="chosen" class="danger">End the ticked…</button>
          @if(model.filtered())<a class="button" href="${query.address("dialogs/end")}">End all that match…</a>@endif
        </div>
      @endif
    </div>
    <form id="chosen" action="dialogs/end" class="card" autocomplete="off">
      @if(model.sides().isEmpty())
        <p class="empty">${model.filtered() ? "No side that was looked at matches this filter." : "There are no dialogs."}</p>
      @else
        @template.part.sides(sides = model.sides(), now = model.now(), choosing = mayEnd)
      @endif
    </form>
    @template.part.footer(footer = model.footer())
  </section>
`)
