package io.parley.engine.script.ddl;

import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import io.parley.engine.model.definition.User;
import io.parley.engine.script.grammar.TSqlParser.NameContext;
import io.parley.engine.script.grammar.TSqlParser.OwnerChangeContext;
import io.parley.engine.script.grammar.TSqlParser.PermissionChangeContext;
import io.parley.engine.script.grammar.TSqlParser.PermissionContext;
import io.parley.engine.script.grammar.TSqlParser.SecurableContext;
import io.parley.engine.script.grammar.TSqlParser.UserChangeContext;
import io.parley.engine.script.grammar.TSqlParser.UserContext;
import io.parley.engine.script.grammar.TSqlParser.UserOptionContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Ddl;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the DDL of users, owners and permissions. */
final class SecurityDdl {
    private static final Set<String> ON_ANY_OBJECT = Set.of("CONTROL", "ALTER", "TAKE OWNERSHIP", "VIEW DEFINITION");
    private static final Map<ObjectKind, Set<String>> ON_KIND = Map.of(
            ObjectKind.MESSAGE_TYPE, Set.of("REFERENCES"),
            ObjectKind.CONTRACT, Set.of("REFERENCES"),
            ObjectKind.QUEUE, Set.of("REFERENCES", "RECEIVE", "SELECT"),
            ObjectKind.SERVICE, Set.of("SEND"),
            ObjectKind.ENDPOINT, Set.of("CONNECT"),
            ObjectKind.CERTIFICATE, Set.of("REFERENCES"),
            ObjectKind.XML_SCHEMA_COLLECTION, Set.of("REFERENCES", "EXECUTE"),
            ObjectKind.USER, Set.of("IMPERSONATE"));
    private static final Set<String> ON_BROKER = Stream.concat(
                    Stream.of(
                            "CONNECT",
                            "CONTROL",
                            "ALTER",
                            "REFERENCES",
                            "VIEW DEFINITION",
                            "TAKE OWNERSHIP",
                            "VIEW SERVER STATE"),
                    Arrays.stream(ObjectKind.values())
                            .flatMap(kind -> Stream.of("CREATE " + kind.words(), "ALTER ANY " + kind.words())))
            .collect(Collectors.toUnmodifiableSet());

    private SecurityDdl() {}

    static User user(UserContext user) {
        return new User(
                ClauseReader.name(user.name(0)),
                user.loginName == null ? null : ClauseReader.name(user.loginName),
                user.certificateName == null ? null : ClauseReader.name(user.certificateName));
    }

    /** Of a user's options only LOGIN means anything here. */
    static Ddl alter(UserChangeContext change) {
        Map<String, UserOptionContext> options = ClauseReader.options(change.userOption());
        if (options.containsKey("NAME")) {
            throw ClauseReader.error(change, 0, "A user cannot be renamed; drop it, and create one of the new name.");
        }
        Optional<String> login = Optional.ofNullable(options.get("LOGIN"))
                .map(option -> option.setting)
                .map(ClauseReader::name);
        return Ddl.Alter.of(
                ClauseReader.name(ObjectKind.USER, change.name()),
                User.class,
                (old, around) ->
                        login.map(name -> new User(old.name(), name, null)).orElse(old));
    }

    static Ddl alter(OwnerChangeContext change) {
        String owner = change.SCHEMA() != null ? null : ClauseReader.name(change.name(1));
        return new Ddl.Alter(
                ClauseReader.name(DdlReader.kind(change.plainKind()), change.name(0)),
                (old, around) -> OwnerChange.change(old, owner));
    }

    static Command permissions(PermissionChangeContext change) {
        SecurableContext securable = change.securable();
        ObjectName on = securable == null || securable.DATABASE() != null ? null : object(securable);
        Set<String> known = new TreeSet<>(on == null ? ON_BROKER : ON_ANY_OBJECT);
        if (on != null) {
            known.addAll(ON_KIND.getOrDefault(on.kind(), Set.of()));
        }
        List<String> actions =
                change.permission().stream().map(SecurityDdl::action).toList();
        boolean maybeForeign = on == null || (on.kind() == ObjectKind.QUEUE && !actions.contains("RECEIVE"));
        if (!known.containsAll(actions) && (!maybeForeign || actions.contains("SEND"))) {
            throw ClauseReader.error(
                    change.permission(0),
                    102,
                    on == null || actions.contains("SEND")
                            ? "SEND is a permission on a service; write ON SERVICE::[name]."
                            : "The " + on + " has no such permission; it has " + String.join(", ", known) + ".");
        }
        boolean grantOptionOnly = change.REVOKE() != null && change.FOR() != null;
        if (grantOptionOnly || (on == null ? Collections.disjoint(known, actions) : !known.containsAll(actions))) {
            return new Command.Foreign(
                    ClauseReader.keyword(change) + " is passed over: the permission is not one of the broker's.", true);
        }
        List<Permission> permissions = actions.stream()
                .filter(known::contains)
                .flatMap(action -> change.grantees.stream()
                        .map(grantee -> new Permission(action, on, grantee(grantee), change.DENY() != null)))
                .toList();
        return new Ddl.Permit(permissions, on, change.REVOKE() != null, maybeForeign);
    }

    private static ObjectName object(SecurableContext securable) {
        if (securable.plainKind() != null) {
            if (securable.qualifiedName().name().size() > 1) {
                throw ClauseReader.error(
                        securable, 102, "Only a queue has a schema; put the whole name in one pair of brackets.");
            }
            return ClauseReader.name(
                    DdlReader.kind(securable.plainKind()),
                    securable.qualifiedName().name(0));
        }
        return securable.XML() != null
                ? DialogDdl.collectionName(securable.qualifiedName())
                : ObjectName.of(ClauseReader.qualified(securable.qualifiedName()));
    }

    private static String action(PermissionContext permission) {
        return permission.children.stream()
                .map(word -> word.getText().toUpperCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
    }

    private static String grantee(NameContext grantee) {
        String name = ClauseReader.name(grantee);
        return name.equalsIgnoreCase(Permission.PUBLIC) ? Permission.PUBLIC : name;
    }
}
