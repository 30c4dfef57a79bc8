package io.parley.console.security;

import jakarta.servlet.http.HttpServletRequest;
import java.security.Principal;

/** Who has made a request, and from where. */
public record Operator(String name, String address, boolean mayLook, boolean mayChange) {
    static final String VIEWER = "parley-viewer";
    static final String ADMIN = "parley-admin";

    public static Operator of(HttpServletRequest request) {
        Principal user = request.getUserPrincipal();
        boolean admin = user != null && request.isUserInRole(ADMIN);
        boolean viewer = user != null && request.isUserInRole(VIEWER);
        return new Operator(
                user == null ? "anonymous" : user.getName(), request.getRemoteAddr(), admin || viewer, admin);
    }
}
