@import io.parley.console.page.ListQuery
@param ListQuery.Footer footer
@template.part.pager(pager = footer.pager())
@if(footer.all() != null)
  <p class="muted note further">There are more than a page can look at quickly. <a href="${footer.all()}">Look at all</a></p>
@endif
