package io.parley.engine.model;

/** LIKE, with {@code %}, {@code _} and {@code [a-z]}. It never takes longer than the product of the two lengths. */
public final class Like {
    private Like() {}

    public static boolean matches(String text, String pattern) {
        int at = 0;
        int next = 0;
        int afterPercent = -1;
        int retry = 0;
        while (at < text.length()) {
            if (next < pattern.length() && pattern.charAt(next) == '%') {
                afterPercent = ++next;
                retry = at;
                continue;
            }
            int end = next < pattern.length() ? endIfMatches(pattern, next, text.charAt(at)) : -1;
            if (end >= 0) {
                next = end;
                at++;
            } else if (afterPercent >= 0) {
                next = afterPercent;
                at = ++retry;
            } else {
                return false;
            }
        }
        return pattern.substring(next).chars().allMatch(c -> c == '%');
    }

    /** Where the pattern's element at this place ends, or -1 if it does not match the character. */
    private static int endIfMatches(String pattern, int start, char c) {
        int closing = pattern.charAt(start) == '[' ? pattern.indexOf(']', start + 1) : -1;
        if (closing < 0) {
            return pattern.charAt(start) == '_' || pattern.charAt(start) == c ? start + 1 : -1;
        }
        boolean negated = pattern.charAt(start + 1) == '^';
        boolean found = false;
        int i = start + (negated ? 2 : 1);
        while (i < closing) {
            int last = i + 2 < closing && pattern.charAt(i + 1) == '-' ? i + 2 : i;
            found |= pattern.charAt(i) <= c && c <= pattern.charAt(last);
            i = last + 1;
        }
        return found != negated ? closing + 1 : -1;
    }
}
