@import io.parley.console.page.MessagePages
@import io.parley.console.page.Pager
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.Standing
@import io.parley.engine.admin.browse.BodyText
@param MessagePages.Listing listing
@param String none
<div class="card">
  @if(listing.messages().isEmpty())
    <p class="empty">${listing.first() == null ? none : "There are no more messages."}</p>
  @else
    <table>
      <thead><tr><th>Type</th><th>State</th><th>Dialog</th><th class="number">No.</th><th class="number">Age</th><th class="number">Size</th><th>Body</th></tr></thead>
      <tbody>
        @for(var message : listing.messages())
          <tr>
            <td class="name">
              <a href="${Links.message(message)}">${Formats.type(message.type())}</a>
              @if(!message.status().isEmpty())<p class="muted reason">${message.status()}</p>@endif
            </td>
            <td>@template.part.standing(standing = Standing.of(message, listing.now()))</td>
            <td><a class="mono" href="${Links.dialog(message.conversationId())}">${Formats.id(message.conversationId())}</a></td>
            <td class="number">${message.isInSequence() ? Formats.count(message.envelope().sequence()) : ""}</td>
            <td class="number" title="${Formats.time(message.envelope().enqueuedAt())} UTC">${Formats.span((listing.now() - message.envelope().enqueuedAt()) / 1000.0)}</td>
            <td class="number">${Formats.size(message.body().length())}</td>
            <td class="mono muted excerpt">${BodyText.line(message.body())}</td>
          </tr>
        @endfor
      </tbody>
    </table>
  @endif
</div>
@template.part.pager(pager = new Pager("", listing.first(), null, listing.next(), null))
