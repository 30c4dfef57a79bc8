package io.parley.engine.script.statement;

import io.parley.engine.model.definition.Certificate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The files that scripts back a certificate up to, and then read. That is how SQL Server takes a certificate to another
 * database. Here all databases are one broker, so the file need not exist.
 */
public final class CertificateBackups {
    private final Set<String> read = new HashSet<>();
    private final Map<String, Certificate> written = new HashMap<>();

    /** Notes the files that a script will read. */
    public void expect(Script script) {
        for (Statement statement : ScriptContents.statements(script)) {
            if (statement.command() instanceof Ddl.Create create && create.file() != null) {
                read.add(folded(create.file()));
            }
        }
    }

    public boolean isRead(String path) {
        return read.contains(folded(path));
    }

    public void add(String path, Certificate certificate) {
        written.put(folded(path), certificate);
    }

    /** The certificate that an earlier statement has backed up to this file. */
    public Optional<Certificate> find(String path) {
        return Optional.ofNullable(written.get(folded(path)));
    }

    private static String folded(String path) {
        return path.replace('\\', '/').toLowerCase(Locale.ROOT);
    }
}
