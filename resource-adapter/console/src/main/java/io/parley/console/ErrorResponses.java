package io.parley.console;

import io.parley.BrokerException;
import io.parley.TransientBrokerException;
import io.parley.console.page.View;
import io.parley.console.security.Problem;
import jakarta.inject.Inject;
import jakarta.json.bind.JsonbException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.lang.System.Logger.Level;

/** Turns whatever a request throws into a sentence: a page for a browser, JSON for a script. */
@Provider
public class ErrorResponses implements ExceptionMapper<RuntimeException> {
    private static final System.Logger LOG = System.getLogger("io.parley.console");

    @Inject
    HttpServletRequest request;

    @Override
    public Response toResponse(RuntimeException thrown) {
        Problem problem = describe(thrown);
        Response.ResponseBuilder response = Response.status(problem.status());
        return Problem.isWantedAsJson(request)
                ? response.type(MediaType.APPLICATION_JSON)
                        .entity(problem.json())
                        .build()
                : response.type(View.HTML).entity(new View("problem", problem)).build();
    }

    private static Problem describe(RuntimeException thrown) {
        if (thrown instanceof Problem.Raised raised) {
            return raised.problem();
        }
        if (thrown instanceof BrokerException refused) {
            int status = refused instanceof TransientBrokerException ? 503 : 400;
            return new Problem(status, String.valueOf(refused.getMessage()), refused.errorNumber());
        }
        if (thrown instanceof WebApplicationException web) {
            Response.StatusType status = web.getResponse().getStatusInfo();
            String message = status.getStatusCode() == 404
                    ? "There is nothing at this address."
                    : "The request was not understood: " + status.getReasonPhrase() + ".";
            return new Problem(status.getStatusCode(), message, 0);
        }
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof JsonbException) {
                return new Problem(
                        400, "The request is not the JSON that this address takes: " + cause.getMessage(), 0);
            }
        }
        LOG.log(Level.ERROR, "PRLY0072: A request to the console failed", thrown);
        return new Problem(500, "The console failed; the server's log says why, under PRLY0072.", 0);
    }
}
