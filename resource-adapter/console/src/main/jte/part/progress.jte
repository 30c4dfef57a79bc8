<%-- Where batches.js tells how far an action has come. --%>
<p id="progress" class="lead" role="status"></p>
<script src="assets/lines.js" defer></script>
<script src="assets/batches.js" defer></script>
