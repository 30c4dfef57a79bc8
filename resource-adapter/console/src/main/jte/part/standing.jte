@import io.parley.console.text.StatusLabel
@param StatusLabel standing
<span class="standing ${standing.tone()}">${standing.words()}</span>
