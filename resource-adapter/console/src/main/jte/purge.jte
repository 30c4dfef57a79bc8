@import io.parley.console.page.Frame
@import io.parley.console.text.Links
@param Frame frame
@param String model
@template.layout(frame = frame, title = "Purge " + model, section = "Overview", content = @`
  <p class="kind">Purge</p>
  <h1><a href="${Links.queue(model)}">${model}</a></h1>
  <p class="lead">A purge deletes all that waits in the queue, delayed and parked messages too. It leaves dead letters, retained copies and the transmission queue. A dialog whose EndDialog or Error is waiting is ended, and the others go on.</p>
  @if(frame.caller().mayChange())
    <section>
      <form class="batches" action="api/queues/purge" data-done="Purged" data-then="${Links.queue(model)}">
        <input type="hidden" name="queue" value="${model}">
        <button id="count" class="primary">Count the messages</button>
      </form>
    </section>
    @template.part.removal(verb = "Purge")
  @endif
`)
