@import io.parley.console.text.SentencePart
@param String text
@for(var piece : SentencePart.split(text))@if(piece.command())<code>${piece.text()}</code>@elseif(piece.link().isEmpty())${piece.text()}@else<a class="mono" href="${piece.link()}">${piece.text()}</a>@endif@endfor
