@import io.parley.console.page.PagedList
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.engine.admin.watch.Overview
@import io.parley.engine.model.definition.ObjectKind
@param Overview figures
@param PagedList<Overview.RouteFigures> routes
<div class="halves">
  <section id="routes">
    <div class="heading">
      <h2>Routes</h2>
      @if(figures.transmissionDepth() > 0)<a class="actions" href="transmission">${Formats.count(figures.transmissionDepth(), "message")} in the transmission queue</a>@endif
    </div>
    <div class="card">
      <table>
        <thead><tr><th>Route</th><th>Address</th><th class="number">Depth</th><th class="number">Oldest</th></tr></thead>
        <tbody>
          @for(var route : routes.items())
            <tr>
              <td class="name">
                <a href="${Links.definition(ObjectKind.ROUTE, route.name())}">${route.name()}</a>
                @if(route.expired())<span class="standing stuck">Expired</span>@endif
                @if(!route.status().isEmpty())<p class="muted reason">${route.status()}</p>@endif
              </td>
              <td class="muted">${route.address()}</td>
              <td class="number ${route.depth() == 0 ? "faint" : ""}">${Formats.count(route.depth())}</td>
              <td class="number ${route.depth() == 0 ? "faint" : ""}">${route.depth() == 0 ? "–" : Formats.span(route.oldestAgeMillis() / 1000.0)}</td>
            </tr>
          @else
            <tr><td colspan="4" class="muted">No route leads to another broker.</td></tr>
          @endfor
        </tbody>
      </table>
    </div>
    @if(!routes.items().isEmpty())@template.part.pager(pager = routes.pager(), label = "Pages of routes")@endif
  </section>
  <section id="servers">
    <h2>Servers</h2>
    <div class="card">
      <table>
        <thead><tr><th>Server</th><th class="number">Up for</th><th class="number">Readers</th><th class="number">Connections</th></tr></thead>
        <tbody>
          @for(var server : figures.servers())
            <tr>
              <td class="name">${server.name()}</td>
              <td class="number">${Formats.span(figures.time().getEpochSecond() - server.startedAt().getEpochSecond())}</td>
              <td class="number">${server.readers()}</td>
              <td class="number">${server.connections()}</td>
            </tr>
          @endfor
        </tbody>
      </table>
    </div>
  </section>
</div>
