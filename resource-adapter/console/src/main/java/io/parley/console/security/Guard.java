package io.parley.console.security;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands before every request: checks the role, refuses changes that another site asks for, and sets the policies. */
public class Guard extends HttpFilter {
    private static final long serialVersionUID = 1L;
    private static final Map<String, String> POLICIES = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
                    + " form-action 'self'; base-uri 'self'; frame-ancestors 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Referrer-Policy",
            "same-origin",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Cross-Origin-Opener-Policy",
            "same-origin");

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        POLICIES.forEach(response::setHeader);
        response.setHeader("Cache-Control", caching(request));
        Operator caller = Operator.of(request);
        boolean changes = !Set.of("GET", "HEAD").contains(request.getMethod());
        String refusal = changes ? whyNotChange(caller, request) : whyNotLook(caller);
        if (refusal == null) {
            chain.doFilter(request, response);
            return;
        }
        if (changes) {
            RefusalLog.write(caller, request.getMethod() + " " + request.getRequestURI(), refusal);
        }
        boolean json = Problem.isWantedAsJson(request);
        response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        response.setContentType((json ? "application/json" : "text/plain") + ";charset=UTF-8");
        response.getWriter().write(json ? new Problem(403, refusal, 0).json() : refusal);
    }

    /** A library's address has its version. */
    private static String caching(HttpServletRequest request) {
        String assets = request.getContextPath() + "/assets/";
        if (request.getRequestURI().startsWith(assets + "webjars/")) {
            return "private, max-age=86400";
        }
        return request.getRequestURI().startsWith(assets) ? "private, no-cache" : "no-store";
    }

    private static @Nullable String whyNotLook(Operator caller) {
        return caller.mayLook()
                ? null
                : "The user " + caller.name() + " needs the role " + Operator.VIEWER + " or " + Operator.ADMIN + ".";
    }

    private static @Nullable String whyNotChange(Operator caller, HttpServletRequest request) {
        if (!caller.mayChange()) {
            return "The user " + caller.name() + " needs the role " + Operator.ADMIN + " to change anything.";
        }
        if (isFromAnotherOrigin(request)) {
            return "A page of another site may not make changes here.";
        }
        // No form can send either of these, and another site's script only after a preflight, which is never granted.
        String type = Objects.requireNonNullElse(request.getContentType(), "");
        return request.getHeader("HX-Request") != null || type.matches("(?i)application/json\\s*(;.*)?")
                ? null
                : "A change must come from the console's own buttons, or with Content-Type: application/json.";
    }

    private static boolean isFromAnotherOrigin(HttpServletRequest request) {
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin");
        }
        // Over plain HTTP browsers send only Origin. The scheme is left out, since a proxy may have ended TLS.
        String origin = request.getHeader("Origin");
        return origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader("Host"));
    }
}
