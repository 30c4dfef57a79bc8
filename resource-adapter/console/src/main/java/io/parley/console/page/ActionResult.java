package io.parley.console.page;

import jakarta.ws.rs.core.Response;

/** The answer to a button: a sentence, which the page shows once it has loaded again. */
final class ActionResult {
    private ActionResult() {}

    static Response saying(String sentence) {
        return Response.ok(sentence, "text/plain;charset=UTF-8").build();
    }
}
