@import io.parley.Diagnosis
@import io.parley.console.page.Frame
@import java.util.List
@param Frame frame
@param List<Diagnosis> model
@template.part.findings(findings = model)
@if(model.isEmpty())<section class="card empty">This broker sees nothing in their way.</section>@endif
