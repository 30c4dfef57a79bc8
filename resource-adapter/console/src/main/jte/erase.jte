@import io.parley.MessageSelector
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@import java.util.List
@param Frame frame
@param List<MessageSelector.Kind> model
@template.layout(frame = frame, title = "Erase messages", section = "Audit", content = @`
  <h1>Erase messages</h1>
  <p class="lead">An erasure deletes the messages that match, wherever they lie, and their dialogs go on. Text is compared exactly, and a body matches if it holds the text anywhere. The audit does not record the value.</p>
  @if(frame.caller().mayChange())
    <section>
      <%-- It is posted, so that the value is in no address. --%>
      <form class="batches heading" action="api/messages/erase" method="post" autocomplete="off" data-find="api/messages/find?max=10" data-done="Erased" data-then="audit">
        <select name="kind" aria-label="What to compare">
          @for(var kind : model)<option value="${kind}">${Formats.words(kind)}</option>@endfor
        </select>
        <input name="header" required disabled hidden placeholder="Name" aria-label="The header's name">
        <input name="value" size="38" required placeholder="Value" aria-label="Value">
        <button id="count" class="primary">Count the messages</button>
      </form>
    </section>
    @template.part.removal(verb = "Erase")
  @endif
`)
