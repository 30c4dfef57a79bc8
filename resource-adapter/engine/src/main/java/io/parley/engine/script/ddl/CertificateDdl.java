package io.parley.engine.script.ddl;

import io.parley.BrokerException;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.script.grammar.TSqlParser.BackupContext;
import io.parley.engine.script.grammar.TSqlParser.CertificateChangeContext;
import io.parley.engine.script.grammar.TSqlParser.CertificateContext;
import io.parley.engine.script.grammar.TSqlParser.CertificateOptionContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.KeyStep;
import java.io.ByteArrayInputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the DDL of certificates. Passwords and private keys go to a {@link KeyStep}, never into a definition. */
final class CertificateDdl {
    private static final int MAX_SIZE = 32 * 1024;

    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.]?(\\d\\d?)[-/.]?(\\d\\d?)");
    private static final Pattern MONTH_FIRST = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4})");
    private static final Pattern TIME = Pattern.compile("(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:\\.\\d+)?)?Z?");

    private CertificateDdl() {}

    static Ddl create(CertificateContext certificate) {
        ObjectName name = ClauseReader.name(ObjectKind.CERTIFICATE, certificate.name());
        var blank = new Certificate(
                name.name(),
                ClauseReader.owner(certificate.owner()),
                certificate.FROM() == null ? request(certificate) : null,
                null,
                certificate.active() == null
                        || ClauseReader.on(certificate.active().onOff()));
        String file = certificate.string() == null ? null : certificate.string().getText();
        byte[] bytes = certificate.BYTES() == null
                ? null
                : ClauseReader.bytes(certificate.BYTES().getText());
        PrivateKeyClause key = certificate.privateKey() == null ? null : new PrivateKeyClause(certificate.privateKey());
        Function<Ddl.Context, Definition> definition = around -> {
            Certificate original =
                    file == null ? null : around.backups().find(file).orElse(null);
            if (file != null && original != null) {
                Certificate copy = copy(original, blank, around);
                if (key != null) {
                    key.readBack(name.name(), around, file);
                }
                return copy;
            }
            byte[] imported = file != null ? around.file(file) : bytes;
            if (imported == null) {
                return blank;
            }
            if (key != null) {
                key.importKey(name.name(), around, imported);
            }
            return blank.withEncoded(
                    publicPart(name, key != null && key.isPfx() ? key.certificateIn(name, imported) : imported));
        };
        return new Ddl.Create(name, definition, Set.of(), file);
    }

    /** Under the same name it is the certificate itself, which all databases share. */
    private static Certificate copy(Certificate original, Certificate blank, Ddl.Context around) {
        if (original.key().equals(blank.key())) {
            return original;
        }
        around.keySteps().add(new KeyStep.Copy(blank.name(), original.name()));
        return new Certificate(
                blank.name(), blank.owner(), original.request(), original.encoded(), blank.activeForBeginDialog());
    }

    static Ddl alter(CertificateChangeContext change) {
        Boolean active =
                change.active() == null ? null : ClauseReader.on(change.active().onOff());
        PrivateKeyClause key = change.privateKey() == null ? null : new PrivateKeyClause(change.privateKey());
        return Ddl.Alter.of(
                ClauseReader.name(ObjectKind.CERTIFICATE, change.name()), Certificate.class, (old, around) -> {
                    if (key != null) {
                        key.importKey(old.name(), around, null);
                    } else if (active == null) {
                        around.keySteps().add(new KeyStep.Remove(old.name()));
                    }
                    return active == null ? old : old.withActive(active);
                });
    }

    /** As an ALTER that changes nothing, so that it comes after the certificate's CREATE wherever that stands. */
    static Ddl backup(BackupContext backup) {
        String to = backup.string().getText();
        PrivateKeyClause key = backup.privateKey() == null ? null : new PrivateKeyClause(backup.privateKey());
        return Ddl.Alter.of(
                ClauseReader.name(ObjectKind.CERTIFICATE, backup.name()), Certificate.class, (old, around) -> {
                    around.backups().add(to, old);
                    boolean readBack = around.backups().isRead(to);
                    if (readBack) {
                        around.warn(
                                "The scripts read this file back, and get the certificate without it. It is written only"
                                        + " if its folder exists and the parley command has a key store.");
                    }
                    if (!readBack || (around.canWrite(to) && (key == null || key.canWrite(around)))) {
                        around.keySteps()
                                .add(
                                        key != null
                                                ? key.backup(old.name(), to, around, readBack)
                                                : new KeyStep.Backup(
                                                        old.name(),
                                                        around.output(to),
                                                        null,
                                                        new KeyStep.Password(null),
                                                        readBack));
                    }
                    return old;
                });
    }

    /** Encodes the certificate anew, which leaves behind whatever else the file held. */
    private static String publicPart(ObjectName name, byte[] imported) {
        try {
            byte[] encoded = CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(imported))
                    .getEncoded();
            if (encoded.length >= MAX_SIZE) {
                throw new BrokerException("The " + name + " is not under 32 KB; issue a smaller one.");
            }
            return Base64.getEncoder().encodeToString(encoded);
        } catch (CertificateException e) {
            throw new BrokerException(15208, "The " + name + " is not X.509; give its public part, as DER or PEM.");
        }
    }

    private static Certificate.Request request(CertificateContext certificate) {
        Map<String, CertificateOptionContext> options = ClauseReader.options(certificate.certificateOption());
        String subject = ClauseReader.option(
                options, "SUBJECT", option -> ClauseReader.text(option.string(), "SUBJECT", 4000, 0));
        Instant start = ClauseReader.option(options, "START_DATE", CertificateDdl::date);
        Instant expiry = ClauseReader.option(options, "EXPIRY_DATE", CertificateDdl::date);
        if (subject == null) {
            throw ClauseReader.error(certificate, 102, "The certificate has no subject; add SUBJECT = 'text'.");
        }
        if (start != null && expiry != null && !expiry.isAfter(start)) {
            throw ClauseReader.error(
                    certificate, 0, "The certificate's EXPIRY_DATE is not after its START_DATE; correct one of them.");
        }
        return new Certificate.Request(subject, start, expiry);
    }

    /** In UTC, and with the month before the day, as SQL Server has it unless told otherwise. */
    private static Instant date(CertificateOptionContext option) {
        String[] parts = option.string().getText().strip().split("[ T]+", 2);
        Matcher yearFirst = YEAR_FIRST.matcher(parts[0]);
        Matcher monthFirst = MONTH_FIRST.matcher(parts[0]);
        Matcher time = TIME.matcher(parts.length == 1 ? "0:00" : parts[1]);
        String problem = ClauseReader.keyword(option) + " is not a date; write it as '2030-12-31'.";
        if (!(yearFirst.matches() || monthFirst.matches()) || !time.matches()) {
            throw ClauseReader.error(option.string(), 241, problem);
        }
        try {
            LocalDate day = yearFirst.matches()
                    ? LocalDate.of(number(yearFirst, 1), number(yearFirst, 2), number(yearFirst, 3))
                    : LocalDate.of(number(monthFirst, 3), number(monthFirst, 1), number(monthFirst, 2));
            Instant instant = day.atTime(number(time, 1), number(time, 2), number(time, 3))
                    .toInstant(ZoneOffset.UTC);
            return Collections.max(List.of(instant, Instant.ofEpochSecond(1)));
        } catch (DateTimeException e) {
            throw ClauseReader.error(option.string(), 241, problem);
        }
    }

    private static int number(Matcher matcher, int group) {
        return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
    }
}
