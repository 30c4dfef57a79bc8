@import io.parley.console.page.Pager
@param Pager pager
@param String label = "Pages"
<nav class="pager" aria-label="${label}">
  <span class="muted total">${pager.total()}</span>
  @if(pager.first() != null)<a class="button" href="${pager.first()}">First page</a>@endif
  @if(pager.previous() != null)<a class="button" rel="prev" href="${pager.previous()}">Previous page</a>@endif
  @if(pager.next() != null)<a class="button" rel="next" href="${pager.next()}">Next page</a>@endif
  @if(pager.last() != null)<a class="button" href="${pager.last()}">Last page</a>@endif
</nav>
