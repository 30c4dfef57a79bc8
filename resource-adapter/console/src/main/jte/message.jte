@import io.parley.console.page.Frame
@import io.parley.console.page.MessagePages
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.StatusLabel
@import io.parley.engine.admin.browse.MessageArea
@import io.parley.engine.model.definition.ObjectKind
@param Frame frame
@param MessagePages.Detail model
!{var message = model.message();}
@template.layout(frame = frame, title = Formats.type(message.type()), content = @`
  <p class="kind">Message</p>
  <div class="heading">
    <h1>${Formats.type(message.type())}</h1>
    @template.part.standing(standing = StatusLabel.of(message, model.now()))
  </div>
  @if(!message.status().isEmpty())<p class="lead">${message.status()}</p>@endif
  <section>
    <dl class="card facts">
      <dt>Type</dt><dd><a href="${Links.definition(ObjectKind.MESSAGE_TYPE, message.type())}">${message.type()}</a></dd>
      @if(model.queue() != null)
        <dt>${message.location().area() == MessageArea.TRANSMISSION ? "Sender's queue" : "Queue"}</dt><dd><a href="${Links.queue(model.queue())}">${model.queue()}</a></dd>
      @endif
      <dt>Dialog</dt><dd><a class="mono" href="${Links.dialog(message.conversationId())}">${Formats.id(message.conversationId())}</a></dd>
      @if(message.isInSequence())<dt>Sequence number</dt><dd>${Formats.count(message.envelope().sequence())}</dd>@endif
      <dt>Enqueued</dt><dd>${Formats.time(message.envelope().enqueuedAt())} UTC</dd>
      @if(message.envelope().payload().key() != null)<dt>Key</dt><dd>${message.envelope().payload().key()}</dd>@endif
      @if(message.failure() != null)<dt>Failure</dt><dd><a class="mono" href="${Links.failure(message.failure())}">${message.failure().toString()}</a></dd>@endif
    </dl>
  </section>
  @template.part.body(body = message.body(), preview = model.body(), address = Links.message(message.location()))
  @template.part.headers(headers = message.headers())
`)
