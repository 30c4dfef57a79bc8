@import io.parley.console.page.Frame
@import io.parley.console.page.SearchPage
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.StatusLabel
@param Frame frame
@param SearchPage.Answer model
!{var story = model.story();}
@template.layout(frame = frame, title = "Search", searched = model.text(), content = @`
  @if(story == null)
    <h1>Search</h1>
    <p class="lead">Type a group key, a message key, an id or its start, a header's value, or a word of a body.</p>
  @else
    <p class="kind">Search</p>
    <h1>${model.text()}</h1>
    <p class="lead" id="reach">
      @if(story.cut())
        More matches than one timeline holds, so this is a part. Search for something rarer.
      @elseif(story.complete())
        Looked through all ${Formats.count(story.examined(), "message")}.
      @else
        Looked at every open group and dialog, and through ${Formats.count(story.examined(), "message")}. There is more to read:
        <a href="${model.further()}">look ten times as far</a>, or <a href="${model.all()}">through all</a>.
      @endif
    </p>
    @if(story.guessed())
      <p class="lead" id="guessed"><span class="standing warning">Only by id</span> No key, header or body that was looked at has this text. What follows has an id that begins with it.</p>
    @endif
    @if(!story.waits().isEmpty())
      <section id="waits">
        <h2>Who waits for whom</h2>
        <div class="card">
          <table>
            <thead><tr><th>Service</th><th>Waits for</th><th>Dialog</th><th>Because</th></tr></thead>
            <tbody>
              @for(var wait : story.waits())
                <tr>
                  <td class="name">${wait.service()}</td>
                  <td class="name">${wait.forService()}</td>
                  <td><a class="mono" href="${Links.dialog(wait.conversationId())}">${Formats.id(wait.conversationId())}</a></td>
                  <td class="name muted">${Formats.cut(wait.reason(), 300)}</td>
                </tr>
              @endfor
            </tbody>
          </table>
        </div>
      </section>
    @endif
    <section id="timeline">
      <h2>Timeline</h2>
      <div class="card">
        @if(story.timeline().isEmpty())
          <p class="empty">Nothing matches${story.complete() ? "" : " so far"}. Text is compared exactly, and a message that has been received is gone unless its queue retains it.</p>
        @else
          <table>
            <thead><tr><th>Time, UTC</th><th>Dialog</th><th>From and to</th><th>What</th><th>State</th><th>Body</th></tr></thead>
            <tbody>
              @for(var event : story.timeline())
                <tr class="${event.matches() ? "match" : null}">
                  <td class="muted">${event.time() == null ? "" : Formats.time(event.time())}</td>
                  <td>@if(event.conversationId() != null)<a class="mono" href="${Links.dialog(event.conversationId())}">${Formats.id(event.conversationId())}</a>@endif</td>
                  <td class="name">${event.fromService()}@if(!event.toService().isEmpty()) <span class="faint">to</span> ${event.toService()}@endif</td>
                  <td class="name">
                    @if(event.page() == null)${Formats.type(event.subject())}@else<a href="${event.page()}">${Formats.type(event.subject())}</a>@endif
                    @if(event.matches())<span class="faint">· matches</span>@endif
                    @if(!event.detail().isEmpty())<p class="muted reason">${Formats.cut(event.detail(), 200)}</p>@endif
                  </td>
                  <td>@template.part.standing(standing = StatusLabel.of(event.kind()))</td>
                  <td class="mono muted excerpt">${event.body()}</td>
                </tr>
              @endfor
            </tbody>
          </table>
        @endif
      </div>
    </section>
    @if(!story.sides().isEmpty())
      <section id="sides">
        <h2>Dialogs</h2>
        <div class="card">@template.part.sides(sides = story.sides(), now = model.now())</div>
      </section>
    @endif
  @endif
`)
