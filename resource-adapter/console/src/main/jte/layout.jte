@import gg.jte.Content
@import io.parley.console.page.Frame
@import java.util.List
@import java.util.Locale
@param Frame frame
@param String title
@param String section = ""
@param String searched = ""
@param int renewSeconds = 0
@param Content content
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="htmx-config" content='{"includeIndicatorStyles": false, "allowEval": false, "allowScriptTags": false, "historyEnabled": false}'>
  <base href="${frame.root()}">
  <title>${title} · Parley</title>
  <link rel="icon" href="assets/parley.svg">
  <link rel="stylesheet" href="assets/page.css">
  <link rel="stylesheet" href="assets/pictures.css">
  <script src="assets/webjars/htmx.org/2.0.8/dist/htmx.min.js" defer></script>
  <script src="assets/console.js" defer></script>
  <script src="assets/patch.js" defer></script>
  <script src="assets/live.js" defer></script>
</head>
<body>
  <header class="masthead">
    <a class="brand" href="./"><img src="assets/parley.svg" alt="" width="22" height="22">Parley</a>
    <nav aria-label="Sections">
      @for(var name : List.of("Overview", "Failures", "Dialogs", "Transmission", "Map", "Schedules", "Rates", "Topics", "Definitions", "Audit"))
        <a href="${name.equals("Overview") ? "./" : name.toLowerCase(Locale.ROOT)}" aria-current="${name.equals(section) ? "page" : null}">${name}</a>
      @endfor
    </nav>
    <form action="search" role="search">
      <input type="search" name="q" value="${searched}" required placeholder="Key, id, header or word" aria-label="Search">
    </form>
    <span class="user">${frame.caller().name()}<span class="faint"> · ${frame.caller().mayChange() ? "admin" : "viewer"} · </span><a id="sign-out" href="./">Sign out</a></span>
    <span id="age"></span>
  </header>
  <p id="notice" role="status" hidden></p>
  <main data-renew-seconds="${renewSeconds}" data-age-millis="${frame.age().toMillis()}">
    ${content}
  </main>
  <template id="signed-out">
    <main>
      <h1>You have signed out</h1>
      <p class="lead"><a href="./">Sign in again</a></p>
    </main>
  </template>
</body>
</html>
