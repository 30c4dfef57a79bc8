@import io.parley.DialogSide
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.StatusLabel
@import java.util.List
@param List<DialogSide> sides
@param long now
@param boolean choosing = false
<table>
  <thead>
    <tr>
      @if(choosing)<th class="choice"><input type="checkbox" id="all" aria-label="All on this page"></th>@endif
      <th>Dialog</th><th>Service</th><th>Side</th><th>Far service</th><th>Group key</th><th>State</th><th class="number">Age</th><th class="number">Sent</th><th class="number">Received</th>
    </tr>
  </thead>
  <tbody>
    @for(var side : sides)
      !{var name = Formats.id(side.conversationId());}
      <tr id="side-${side.handle().toString()}">
        @if(choosing)<td class="choice"><input type="checkbox" name="id" value="${side.handle().toString()}" data-label="${name}" aria-label="${side.service()} in dialog ${name}"></td>@endif
        <td><a class="mono" href="${Links.dialog(side.conversationId())}">${name}</a></td>
        <td class="name">${side.service()}</td>
        <td class="muted">${Formats.words(side.side())}</td>
        <td class="name" title="On contract ${side.contract()}">${side.farService()}</td>
        <td>@if(side.groupKey() != null)<a href="${Links.to("search", "q", side.groupKey())}">${Formats.cut(side.groupKey(), 30)}</a>@endif</td>
        <td>@template.part.standing(standing = StatusLabel.of(side.state()))</td>
        <td class="number">${side.begunAt() == null ? "" : Formats.span((now - side.begunAt().toEpochMilli()) / 1000.0)}</td>
        <td class="number">${Formats.count(side.sent())}</td>
        <td class="number">${Formats.count(side.received())}</td>
      </tr>
    @endfor
  </tbody>
</table>
