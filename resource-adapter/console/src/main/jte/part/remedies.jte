<button hx-post="failures/retry" class="primary">Retry</button>
<button hx-post="failures/discard" id="discard" class="danger">Discard</button>
