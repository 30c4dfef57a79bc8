@import io.parley.EndedDialogs
@import io.parley.console.page.EndingPages
@import io.parley.console.page.Frame
@import io.parley.console.text.Formats
@param Frame frame
@param EndingPages.Question model
!{var effect = model.effect(); var sides = Formats.count(effect.ended(), "side");}
<h1>${effect.ended() == 0 ? "There is nothing to end" : "End " + sides + " for good?"}</h1>
<section>
  <dl class="card facts" id="effect">
    <dt>${Formats.count(effect.ended() - effect.withError(), "side")}</dt><dd>No peer is waiting for these. They end, and no program hears of it.</dd>
    <dt>${Formats.count(effect.withError(), "side")}</dt><dd>Still conversing. Each peer gets Error ${EndedDialogs.ERROR_CODE}, and is left to its own program.</dd>
    <dt>${Formats.count(effect.withMessages(), "side")}</dt><dd>Of all these, those with messages to receive or to transmit. The messages become dead letters.</dd>
    @if(effect.left() > 0)
      <dt>${Formats.count(effect.left(), "side")}</dt><dd>Left alone: they have ended already, belong to a channel, topic or waiting request, or are with a leased handler.</dd>
    @endif
  </dl>
</section>
<section>
  <form class="heading" data-then="${model.back()}">
    <input type="hidden" name="ended" value="${effect.ended()}">
    <input type="hidden" name="withError" value="${effect.withError()}">
    <input type="hidden" name="withMessages" value="${effect.withMessages()}">
    @if(frame.caller().mayChange() && effect.ended() > 0)<button id="end" class="danger" hx-post="${model.address()}">End ${sides}</button>@endif
    <a class="button" href="${model.back()}">Back to the dialogs</a>
  </form>
</section>
@if(!model.first().isEmpty())
  <section>
    <h2>${effect.ended() + effect.left() > model.first().size() ? "The first that match" : "Those that match"}</h2>
    <div class="card">@template.part.sides(sides = model.first(), now = model.now())</div>
  </section>
@endif
