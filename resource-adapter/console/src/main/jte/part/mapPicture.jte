@import io.parley.console.draw.MapLayout
@import io.parley.console.page.MapPage
@import io.parley.console.text.Formats
@import java.util.List
@param MapPage.Picture model
@param MapLayout layout
<svg class="map" viewBox="0 0 ${layout.width()} ${layout.height()}" width="${layout.width() > 1400 ? layout.width() * 4 / 5 : Math.min(layout.width(), 1120)}" role="group" aria-label="Who talks to whom">
  @for(var style : List.of("busy", "backlog", "idle"))
    <marker id="head-${style}" class="${style}" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="8" refX="8" refY="4" orient="auto"><path class="point" d="M0 0L9 4L0 8z"/></marker>
  @endfor
  @for(var edge : model.map().edges())
    !{var now = edge.now(); var arrow = layout.arrows().get(now.pair());}
    @if(arrow != null)
      <g class="edge ${edge.style()}">
        <title>${now.pair().from()} to ${now.pair().to()}</title>
        <path d="${arrow.path()}" stroke-width="${edge.thickness()}" marker-end="url(#head-${edge.style()})"/>
        <text class="remark" x="${arrow.x()}" y="${arrow.y() - 4}">${Formats.brief(edge.messages())} sent</text>
        @if(now.waiting() > 0)<text class="remark held" x="${arrow.x()}" y="${arrow.y() + 13}">${Formats.brief(now.waiting())} waiting</text>@endif
      </g>
    @endif
  @endfor
  @for(var node : model.map().talking())
    !{var box = layout.boxes().get(node.name());}
    @if(box != null)
      <a id="${model.link(node.name(), model.period())}" href="${model.link(node.name(), model.period())}">
        <g class="box ${node.style()} ${node.name().equals(model.focus()) ? "chosen" : ""}">
          <rect x="${box.x()}" y="${box.y()}" width="${box.width()}" height="${MapLayout.BOX_HEIGHT}" rx="8"/>
          <text class="title" x="${box.x() + box.width() / 2}" y="${box.y() + 19}">${node.name()}</text>
          <text class="remark" x="${box.x() + box.width() / 2}" y="${box.y() + 34}">${node.note()}</text>
        </g>
      </a>
    @endif
  @endfor
</svg>
