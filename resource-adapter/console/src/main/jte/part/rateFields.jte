@import io.parley.engine.model.definition.Rate
@import java.util.Locale
@param Rate rate = null
<input name="calls" type="number" min="1" max="${Integer.MAX_VALUE}" required value="${rate == null ? "" : String.valueOf(rate.calls())}" aria-label="Calls">
<select name="per" aria-label="Period">
  @for(var period : Rate.Period.values())
    <option value="${period}" selected="${rate != null && rate.period() == period}">per ${period.name().toLowerCase(Locale.ROOT)}</option>
  @endfor
</select>
