@import io.parley.console.page.FailurePages
@import io.parley.console.page.FilterFields
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@import io.parley.engine.admin.failures.Remedy
@param Frame frame
@param FailurePages.Question model
!{var causes = model.causes(); var filter = causes.counted(); boolean discard = model.remedy() == Remedy.DISCARD;}
!{String action = Formats.words(model.remedy()) + " " + Formats.count(causes.total(), "message");}
@template.layout(frame = frame, title = action, section = "Failures", content = @`
  <p class="kind">Failures</p>
  <h1>${action}${discard ? " for good?" : "?"}</h1>
  @if(causes.total() == 0)
    <p class="lead">No failure matches any more. <a href="failures">Show all failures</a></p>
  @else
    <p class="lead">
      ${discard ? "They cannot be brought back, and their dialogs go on without them." : "Each gets a fresh set of attempts, and those of one dialog keep their order."}
      Any that fail after this page was made are left alone.
    </p>
    <section>@template.part.causes(causes = causes, withActions = false)</section>
    @if(frame.caller().mayChange())
      <section>
        <form class="batches heading" action="api/failures/${model.remedy().verb()}-all" data-done="${discard ? "Discarded" : "Retried"}" data-then="failures">
          @if(filter.queue() != null)<input type="hidden" name="queue" value="${filter.queue()}">@endif
          @if(filter.cause() != null)<input type="hidden" name="cause" value="${filter.cause()}">@endif
          @if(filter.state() != null)<input type="hidden" name="state" value="${filter.state()}">@endif
          <input type="hidden" name="until" value="${String.valueOf(filter.until())}">
          <button id="confirm" class="${discard ? "danger" : "primary"}">${action}</button>
          <a href="${FilterFields.link("failures", causes.filter())}">Cancel</a>
        </form>
        @template.part.progress()
      </section>
    @endif
  @endif
`)
