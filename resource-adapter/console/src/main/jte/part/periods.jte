@import io.parley.console.text.Formats
@import io.parley.engine.model.trend.TrendPeriod
@import java.util.function.Function
@param TrendPeriod chosen
@param Function<TrendPeriod, String> link
<nav class="tabs periods" aria-label="Period">
  @for(var period : TrendPeriod.values())
    <a href="${link.apply(period)}" aria-current="${period == chosen ? "true" : null}">${Formats.words(period)}</a>
  @endfor
</nav>
