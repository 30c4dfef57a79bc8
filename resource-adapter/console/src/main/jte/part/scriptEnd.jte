@import io.parley.engine.script.finding.Finding
@import java.util.List
@param List<Finding> model
<section>
  <h2>${model.isEmpty() ? "It has run" : "It stopped with an error"}</h2>
  @for(var error : model)<p class="card code">${error.toString()}</p>@endfor
</section>
