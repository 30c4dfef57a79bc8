@import io.parley.console.page.NamedList
@param NamedList<?> list
@if(list.isLong())
  <div class="heading name-filter">
    <form action="${list.path()}" class="filter" autocomplete="off">
      @for(var setting : list.settings().entrySet())<input type="hidden" name="${setting.getKey()}" value="${setting.getValue()}">@endfor
      <input type="search" name="text" value="${list.text()}" size="34" placeholder="Part of a name" aria-label="Part of a name">
      <button>Filter</button>
    </form>
  </div>
@endif
