@import io.parley.console.page.ListQuery
@import java.util.Map
@param ListQuery query
@param String name
@param String any
@param Map<String, String> options
!{var chosen = query.get(name);}
<select name="${name}" aria-label="${any}">
  <option value="">${any}</option>
  @for(var option : options.entrySet())<option value="${option.getKey()}" selected="${option.getKey().equals(chosen)}">${option.getValue()}</option>@endfor
  @if(chosen != null && !options.containsKey(chosen))<option value="${chosen}" selected>${chosen}</option>@endif
</select>
