@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.StatusLabel
@import io.parley.engine.admin.browse.BodyText
@import io.parley.engine.admin.browse.BrowsedMessage
@param BrowsedMessage message
@param long now
<td class="name"><a href="${Links.message(message)}">${Formats.type(message.type())}</a></td>
<td>@template.part.standing(standing = StatusLabel.of(message, now))</td>
<td><a class="mono" href="${Links.dialog(message.conversationId())}">${Formats.id(message.conversationId())}</a></td>
<td class="number">${message.isInSequence() ? Formats.count(message.envelope().sequence()) : ""}</td>
<td class="number" title="${Formats.time(message.envelope().enqueuedAt())} UTC">${Formats.span((now - message.envelope().enqueuedAt()) / 1000.0)}</td>
<td class="number">${Formats.size(message.body().length())}</td>
<td class="mono muted excerpt">${BodyText.line(message.body())}</td>
