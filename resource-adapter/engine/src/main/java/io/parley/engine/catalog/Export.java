package io.parley.engine.catalog;

import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.User;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the definitions as a script that creates them, in an order that {@code run} accepts as well. */
public final class Export {
    /** A name or a schema may hold {@code $(}, which would be read as a variable. This one stands in for the $. */
    public static final String ESCAPED_DOLLAR = "$(dollar)";

    public static final String SET_DOLLAR = ":setvar dollar \"$\"";

    private Export() {}

    public static String script(Catalog catalog) {
        List<String> statements = new ArrayList<>();
        for (String option : options(new BrokerIdentity(catalog.broker().id(), true, false), catalog.broker())) {
            statements.add("ALTER DATABASE CURRENT SET " + option);
        }
        Route local = Route.AUTO_CREATED_LOCAL;
        if (catalog.find(local.key()).filter(local::equals).isEmpty()) {
            statements.add("DROP ROUTE " + OptionList.name(local.name()));
        }
        Arrays.stream(ObjectKind.values())
                .flatMap(kind -> catalog.all(kind, Definition.class).stream())
                .filter(definition -> !BuiltIns.isFixed(definition.key()) && !definition.equals(local))
                .sorted(Comparator.comparing(Export::rank)
                        .thenComparing(definition -> definition.key().folded()))
                .forEach(definition -> statements.addAll(DdlWriter.statements(definition)));
        return escaped(statements.stream().map(statement -> statement + ";\n").collect(Collectors.joining()));
    }

    /** The statements that create one object. */
    public static String script(Definition definition) {
        return escaped(String.join(";\n", DdlWriter.statements(definition)) + ";");
    }

    private static String escaped(String script) {
        return script.contains("$(") ? SET_DOLLAR + "\n" + script.replace("$(", ESCAPED_DOLLAR + "(") : script;
    }

    /** The options of ALTER DATABASE that lead from one to the other. */
    static List<String> options(BrokerIdentity from, BrokerIdentity to) {
        List<String> options = new ArrayList<>();
        if (from.enabled() != to.enabled()) {
            options.add(to.enabled() ? "ENABLE_BROKER" : "DISABLE_BROKER");
        }
        if (from.honorPriority() != to.honorPriority()) {
            options.add("HONOR_BROKER_PRIORITY " + OptionList.onOff(to.honorPriority()));
        }
        return options;
    }

    private static ObjectKind rank(Definition definition) {
        return definition instanceof User user && user.certificate() != null
                ? ObjectKind.LOGIN
                : definition.key().kind();
    }
}
