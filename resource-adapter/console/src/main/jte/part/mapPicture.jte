@import io.parley.console.page.MapPage
@import io.parley.console.text.Formats
@import java.util.List
@param MapPage.Picture model
!{var drawn = model.map().drawn();}
<%-- Each box and label lies around 0, 0 until map.js moves it. --%>
<svg class="map" role="group" aria-label="Who talks to whom">
  @for(var style : List.of("busy", "backlog", "idle"))
    <marker id="head-${style}" class="${style}" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="8" refX="8" refY="4" orient="auto"><path class="point" d="M0 0L9 4L0 8z"/></marker>
  @endfor
  @for(var edge : drawn.edges())
    !{var now = edge.now();}
    <g class="edge ${edge.style()}" data-from="${drawn.indexOf(now.pair().from())}" data-to="${drawn.indexOf(now.pair().to())}">
      <title>${now.pair().from()} to ${now.pair().to()}</title>
      <path stroke-width="${edge.thickness()}" marker-end="url(#head-${edge.style()})"/>
      <g class="figures">
        <text class="remark" y="-4">${Formats.brief(edge.messages())} sent</text>
        @if(now.waiting() > 0)<text class="remark held" y="13">${Formats.brief(now.waiting())} waiting</text>@endif
      </g>
    </g>
  @endfor
  @for(var node : drawn.nodes())
    <a id="${model.link(node.name(), model.period())}" href="${model.link(node.name(), model.period())}">
      <g class="box ${node.style()} ${node.name().equals(model.focus()) ? "chosen" : ""}">
        <rect x="${-node.width() / 2.0}" y="-22" width="${node.width()}" height="44" rx="8"/>
        <text class="title" y="-3">${node.name()}</text>
        <text class="remark" y="12">${node.note()}</text>
      </g>
    </a>
  @endfor
</svg>
