@import io.parley.Side
@import io.parley.console.draw.Lifeline
@import io.parley.console.draw.Sequence
@import io.parley.console.page.DialogPages
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.StatusLabel
@import io.parley.engine.model.definition.ObjectKind
@param Frame frame
@param DialogPages.Detail model
!{var history = model.history();}
@template.layout(frame = frame, title = "Dialog " + Formats.id(history.conversationId()), section = "Dialogs", content = @`
  <p class="kind">Dialog <span class="mono">${Formats.id(history.conversationId())}</span></p>
  <h1>${history.initiator()} <span class="faint">to</span> ${history.target()}</h1>
  <p class="lead">Conversation id <span class="mono">${history.conversationId().toString()}</span>, on <a href="${Links.definition(ObjectKind.CONTRACT, history.contract())}">${history.contract()}</a></p>
  @if(!history.parties().isEmpty())
    <div hx-get="${Links.to("dialog/findings", "id", history.conversationId())}" hx-trigger="load"></div>
  @endif
  <section class="card picture">
    <svg class="sequence" viewBox="0 0 ${Sequence.WIDTH} ${model.diagram().height()}" width="${Sequence.WIDTH}" role="group" aria-label="The messages of the dialog, in order">
      @for(var side : Side.values())
        !{var x = side == Side.INITIATOR ? Sequence.LEFT : Sequence.RIGHT; var lifeline = Lifeline.of(history, side, model.catalog());}
        <path class="lifeline" d="M${x} 58V${model.diagram().height()}"/>
        <g class="box ${lifeline.style()}">
          <rect x="${x - 150}" y="4" width="300" height="54" rx="8"/>
          <text class="title" x="${x}" y="27">${Formats.tail(history.service(side), 36)}</text>
          <text class="remark" x="${x}" y="45">${Formats.words(side)} · ${lifeline.state()}</text>
        </g>
      @endfor
      @for(var arrow : model.diagram().arrows())
        @if(arrow.link().isEmpty())
          @template.part.arrow(arrow = arrow)
        @else
          <a href="${arrow.link()}">@template.part.arrow(arrow = arrow)</a>
        @endif
      @endfor
      @if(model.diagram().arrows().isEmpty())<text class="remark" x="${Sequence.WIDTH / 2}" y="116">Nothing has been sent yet.</text>@endif
    </svg>
  </section>
  <p class="muted note">Drawn from what is still stored. A queue with RETENTION = ON keeps its messages until the side ends.</p>
  <div class="halves">
    @for(var party : history.parties().values())
      !{var side = party.stored();}
      <section>
        <div class="heading">
          <h2>${Formats.words(side.side())}</h2>
          @if(frame.caller().mayChange() && !side.hasEnded())<a class="actions" href="${Links.to("dialogs/end", "id", side.handle())}">End this side…</a>@endif
        </div>
        <dl class="card facts">
          <dt>State</dt><dd>@template.part.standing(standing = StatusLabel.of(party.state()))</dd>
          <dt>Handle</dt><dd class="mono">${side.handle().toString()}</dd>
          @if(!side.isClosed())
            <dt>Group</dt><dd class="mono">${side.group().id().toString()}</dd>
            @if(side.group().key() != null)<dt>Group key</dt><dd>${side.group().key()}</dd>@endif
          @endif
          <dt>Queue</dt><dd><a href="${Links.queue(party.queue())}">${party.queue()}</a></dd>
          <dt>Messages</dt><dd>${Formats.count(side.counters().send())} sent, ${Formats.count(side.counters().receive())} received</dd>
          <dt>Priority</dt><dd>${side.terms().priority()}</dd>
          <dt>Expires</dt><dd>${party.expiresAt() == null ? "Never" : Formats.time(party.expiresAt()) + " UTC"}</dd>
        </dl>
      </section>
    @endfor
  </div>
`)
