@param String verb
<%-- What batches.js shows once a dry run has counted. --%>
<section id="question" hidden>
  <h2></h2>
  <ul class="card mono" id="sample" hidden></ul>
  <p class="note"><button id="confirm" class="danger">${verb}</button></p>
</section>
@template.part.progress()
