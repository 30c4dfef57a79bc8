@import io.parley.Body
@import io.parley.console.text.Formats
@import io.parley.console.text.Links
@import io.parley.console.text.Preview
@param Body body
@param Preview preview
@param String address
<section>
  <div class="heading">
    <h2>Body</h2>
    <span class="muted">${Formats.size(body.length())}${body.contentType().map(type -> " · " + type).orElse("")}</span>
    @if(!body.isEmpty())
      <nav class="tabs" aria-label="Forms of the body">
        @for(var form : preview.offered())
          <a href="${Links.to(address, "as", form)}" aria-current="${form == preview.form() ? "true" : null}">${form.title()}</a>
        @endfor
      </nav>
      <a class="button" href="${address}/body">Download</a>
    @endif
  </div>
  <div class="card" id="body">
    @if(body.isEmpty())
      <p class="empty">The body is empty.</p>
    @else
      @template.part.code(tokens = preview.tokens())
    @endif
  </div>
  @if(preview.latin1())<p class="muted note">The body names no charset and is not UTF-8, so it is shown as Latin-1.</p>@endif
  @if(preview.cut())<p class="muted note">This is the start of the body. Download it to see all.</p>@endif
</section>
