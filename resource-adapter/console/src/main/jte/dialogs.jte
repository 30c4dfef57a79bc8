@import io.parley.console.page.DialogPages
@import io.parley.console.page.Frame
@import io.parley.console.page.Pager
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.Standing
@param Frame frame
@param DialogPages.Listing model
@template.layout(frame = frame, title = "Dialogs", section = "Dialogs", content = @`
  <h1>Dialogs</h1>
  <p class="lead">Each side that this broker holds. A dialog between two local services has two.</p>
  <section>
    <div class="heading">
      <form action="dialogs" class="filter" autocomplete="off">
        <select name="service" aria-label="Service">
          <option value="">All services</option>
          @for(var service : model.services())<option value="${service}" selected="${service.equals(model.service())}">${service}</option>@endfor
        </select>
      </form>
      <form action="dialog" class="actions">
        <input name="id" size="38" required placeholder="Conversation id or handle" aria-label="Conversation id or handle">
        <button>Open</button>
      </form>
    </div>
    <div class="card">
      @if(model.page().items().isEmpty())
        <p class="empty">There are no dialogs here.</p>
      @else
        <table>
          <thead><tr><th>Dialog</th><th>Service</th><th>Side</th><th>Far service</th><th>Contract</th><th>State</th><th class="number">Sent</th><th class="number">Received</th></tr></thead>
          <tbody>
            @for(var party : model.page().items())
              !{var side = party.endpoint();}
              <tr>
                <td><a class="mono" href="${Links.dialog(side.conversationId())}">${Formats.id(side.conversationId())}</a></td>
                <td class="name">${party.service()}</td>
                <td class="muted">${Formats.words(side.side())}</td>
                <td class="name">${party.farService()}</td>
                <td class="name muted">${party.contract()}</td>
                <td>@template.part.standing(standing = Standing.of(party.state()))</td>
                <td class="number">${Formats.count(side.counters().send())}</td>
                <td class="number">${Formats.count(side.counters().receive())}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
    </div>
    @template.part.pager(pager = new Pager(
        "", model.first() ? null : Links.to("dialogs", "service", model.service()), null,
        model.page().next() == null ? null : Links.to("dialogs", "service", model.service(), "after", model.page().next()), null))
  </section>
`)
