package io.parley.torture;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Changes to {@code standalone.xml} that make a server start sooner, and meet its limits within a fault's few seconds. */
final class LeanConfiguration {
    /** Subsystems that the application does not use, by the end of their namespace, with their extensions. */
    private static final Map<String, String> UNUSED = Map.ofEntries(
            Map.entry("batch-jberet", "batch.jberet"),
            Map.entry("core-management", "core-management"),
            Map.entry("deployment-scanner", "deployment-scanner"),
            Map.entry("distributable-ejb", "clustering.ejb"),
            Map.entry("distributable-web", "clustering.web"),
            Map.entry("ee-security", "ee-security"),
            Map.entry("elytron-oidc-client", "elytron-oidc-client"),
            Map.entry("health", "health"),
            Map.entry("infinispan", "clustering.infinispan"),
            Map.entry("jaxrs", "jaxrs"),
            Map.entry("jdr", "jdr"),
            Map.entry("jpa", "jpa"),
            Map.entry("jsf", "jsf"),
            Map.entry("mail", "mail"),
            Map.entry("metrics", "metrics"),
            Map.entry("microprofile-config-smallrye", "config-smallrye"),
            Map.entry("microprofile-jwt-smallrye", "jwt-smallrye"),
            Map.entry("pojo", "pojo"),
            Map.entry("sar", "sar"),
            Map.entry("webservices", "webservices"));

    private LeanConfiguration() {}

    /** Of a stock configuration. */
    static String trim(String stock) {
        String xml = stock;
        for (Map.Entry<String, String> unused : UNUSED.entrySet()) {
            xml = cut(xml, "<subsystem xmlns=\"[^\"]*:" + unused.getKey() + ":[^>]*?(/>|>.*?</subsystem>)");
            xml = cut(xml, "<extension module=\"[^\"]*\\." + unused.getValue() + "\"/>");
        }
        for (String element :
                List.of("distributable-cache", "https-listener", "http-invoker", "jsp-config", "websockets")) {
            xml = cut(xml, "<" + element + "\\b[^>]*/>");
        }
        xml = cut(xml, "<remote connectors=.*?</remote>");
        return replace(xml, "<log-system-exceptions value=\"true\"/>", "<log-system-exceptions value=\"false\"/>");
    }

    /** Of a configuration that has the broker's datasource. */
    static String shortenPoolWait(String xml) {
        return replace(
                xml,
                "(<statement>\\s*<prepared-statement-cache-size>)",
                "<timeout><blocking-timeout-millis>700</blocking-timeout-millis></timeout>$1");
    }

    private static String cut(String xml, String pattern) {
        return replace(xml, pattern, "");
    }

    private static String replace(String xml, String pattern, String replacement) {
        Matcher found = Pattern.compile(pattern, Pattern.DOTALL).matcher(xml);
        if (!found.find()) {
            throw new IllegalStateException("standalone.xml has no " + pattern);
        }
        return found.replaceFirst(replacement);
    }
}
