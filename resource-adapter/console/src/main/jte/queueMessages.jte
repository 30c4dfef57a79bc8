@import io.parley.console.page.Frame
@import io.parley.console.page.MessagePages
@import io.parley.console.text.Choices
@import io.parley.engine.admin.browse.QueueFilter
@param Frame frame
@param MessagePages.Listing model
!{var query = model.query();}
@if(model.filtered() || !model.messages().isEmpty())
  <form action="queue#messages" class="filter heading above" autocomplete="off">
    <input type="hidden" name="name" value="${query.get("name")}">
    @template.part.choice(query = query, name = "type", any = "All types", options = Choices.names(model.types()))
    @template.part.choice(query = query, name = "state", any = "Any state", options = Choices.constants(QueueFilter.State.values()))
  </form>
@endif
<div class="card">
  @if(model.messages().isEmpty())
    <p class="empty">${model.filtered() ? "No message that was looked at matches this filter." : model.footer().all() == null ? "The queue is empty." : "All that was looked at has yet to arrive, such as timers."}</p>
  @else
    <table>
      <thead><tr>@template.part.messageHeadings()</tr></thead>
      <tbody>
        @for(var message : model.messages())
          <tr>@template.part.messageCells(message = message, now = model.now())</tr>
        @endfor
      </tbody>
    </table>
  @endif
</div>
@template.part.footer(footer = model.footer())
