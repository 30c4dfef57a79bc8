@import io.parley.console.draw.ServiceMap
@import io.parley.console.page.Frame
@import io.parley.console.page.MapPage
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.engine.model.definition.ObjectKind
@import java.util.Locale
@param Frame frame
@param MapPage.Picture model
!{var map = model.map(); var focus = model.focus(); var last = "the last " + model.period().name().toLowerCase(Locale.ROOT);}
@template.layout(frame = frame, title = "Map", section = "Map", renewSeconds = 3, content = @`
  <script src="assets/map.js" type="module"></script>
  @if(focus != null)<p class="kind">Map of</p>@endif
  <div class="heading">
    <h1>${focus == null ? "Map" : focus}</h1>
    @if(focus != null)<a class="button" href="${model.link(null, model.period())}">All services</a>@endif
    @if(model.focusIsLocal())
      <a class="button" href="${Links.definition(ObjectKind.SERVICE, focus)}">Definition</a>
      <a class="button" href="${Links.to("dialogs", "service", focus)}">Dialogs</a>
    @endif
    <a class="button" href="${Links.to("diagnose", "from", focus)}">Diagnose two services</a>
    @template.part.periods(chosen = model.period(), link = period -> model.link(focus, period))
  </div>
  <p class="lead">
    An arrow points from the service that begins dialogs to their target. It counts, either way, the messages sent in ${last} and those that wait now.
    @if(!model.complete())They are still being counted.@elseif(focus == null)Choose a service to see only its partners.@endif
  </p>
  @if(map.edges().isEmpty())
    <section class="card empty">${model.complete() ? "No dialog is open, and no message was sent in " + last + "." : "Counting…"}</section>
  @else
    <section id="picture" class="card picture">@template.part.mapPicture(model = model)</section>
    @if(map.edges().size() > ServiceMap.MOST_DRAWN)<p class="muted note">The picture has the first ${ServiceMap.MOST_DRAWN} of these pairs.</p>@endif
    <section id="pairs" class="card">
      <table>
        <thead><tr><th>Begins dialogs</th><th>Target</th><th>Contracts</th><th class="number">Open dialogs</th><th class="number">Sent</th><th class="number">Waiting</th><th class="number">Oldest</th><th></th></tr></thead>
        <tbody>
          @for(var edge : model.pairs().items())
            !{var now = edge.now(); var pair = now.pair();}
            <tr>
              <td class="name"><a href="${model.link(pair.from(), model.period())}">${pair.from()}</a></td>
              <td class="name"><a href="${model.link(pair.to(), model.period())}">${pair.to()}</a></td>
              <td class="name muted">${now.contracts().isEmpty() ? "–" : String.join(", ", now.contracts())}</td>
              <td class="number">${Formats.count(now.dialogs())}</td>
              <td class="number">${Formats.count(edge.messages())}</td>
              <td class="number">${Formats.count(now.waiting())}</td>
              <td class="number">${now.waiting() == 0 ? "–" : Formats.span(now.oldestAgeMillis() / 1000.0)}</td>
              <td><a href="${Links.diagnose(pair.from(), pair.to())}">Diagnose</a></td>
            </tr>
          @endfor
        </tbody>
      </table>
    </section>
    @template.part.pager(pager = model.pairs().pager())
  @endif
  @if(!map.silent().isEmpty() && model.complete())
    <section id="silent">
      <h2>Without dialogs in ${last}</h2>
      <ul class="services">
        @for(var node : map.silent())
          <li class="card ${node.style()}"><a href="${model.link(node.name(), model.period())}">${node.name()}</a><p class="muted small">${node.note()}</p></li>
        @endfor
      </ul>
    </section>
  @endif
`)
