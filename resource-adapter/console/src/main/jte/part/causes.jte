@import io.parley.console.page.FailurePages
@import io.parley.console.page.FilterFields
@import io.parley.console.text.Formats
@param FailurePages.Causes causes
@param boolean withActions
<div class="card" id="causes">
  <table>
    <thead>
      <tr>
        <th>Cause</th><th>Queue</th><th class="number">In the queue</th><th class="number">Dead letters</th><th class="number">First (UTC)</th><th class="number">Last (UTC)</th>
        @if(withActions)<th></th>@endif
      </tr>
    </thead>
    <tbody>
      @for(var group : causes.shown().items())
        !{var filter = causes.narrowedTo(group);}
        <tr>
          <td class="name"><a href="${FilterFields.link("failures", filter)}">${group.cause()}</a></td>
          <td class="name">${group.queue()}</td>
          <td class="number">${Formats.count(group.failing())}</td>
          <td class="number">${Formats.count(group.deadLetters())}</td>
          <td class="number">${Formats.time(group.first())}</td>
          <td class="number">${Formats.time(group.last())}</td>
          @if(withActions)
            <td><a href="${FilterFields.link("failures/all/RETRY", filter)}">Retry…</a> · <a href="${FilterFields.link("failures/all/DISCARD", filter)}">Discard…</a></td>
          @endif
        </tr>
      @endfor
    </tbody>
  </table>
</div>
@template.part.pager(pager = causes.shown().pager(), label = "Pages of groups")
