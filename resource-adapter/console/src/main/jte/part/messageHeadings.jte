<th>Type</th><th>State</th><th>Dialog</th><th class="number">No.</th><th class="number">Age</th><th class="number">Size</th><th>Body</th>
