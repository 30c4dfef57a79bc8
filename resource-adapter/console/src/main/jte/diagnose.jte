@import io.parley.console.page.DiagnosePage
@import io.parley.console.page.Frame
@param Frame frame
@param DiagnosePage.Pair model
!{var query = model.query();}
@template.layout(frame = frame, title = "Diagnose two services", section = "Map", content = @`
  <h1>Diagnose two services</h1>
  <p class="lead">What stands in the way of dialogs from one service to another, whether or not there are any yet. Either may be in another broker.</p>
  <section>
    <form action="diagnose" class="heading" autocomplete="off">
      <input name="from" value="${query.get("from")}" list="services" size="34" required placeholder="From service" aria-label="From service">
      <input name="to" value="${query.get("to")}" list="services" size="34" required placeholder="To service" aria-label="To service">
      <input name="contract" value="${query.get("contract")}" list="contracts" size="28" placeholder="Any contract" aria-label="Contract">
      <button id="diagnose" class="primary">Diagnose</button>
      <datalist id="services">@for(var name : model.services())<option value="${name}"></option>@endfor</datalist>
      <datalist id="contracts">@for(var name : model.contracts())<option value="${name}"></option>@endfor</datalist>
    </form>
  </section>
  @if(query.get("from") != null && query.get("to") != null)
    <div id="answer" hx-get="${query.address("diagnose/findings")}" hx-trigger="load"><section class="card empty">Looking…</section></div>
  @endif
`)
