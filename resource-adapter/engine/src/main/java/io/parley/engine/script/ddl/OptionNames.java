package io.parley.engine.script.ddl;

import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.grammar.TSqlParser.ContractChangeContext;
import io.parley.engine.script.grammar.TSqlParser.NameContext;
import io.parley.engine.script.grammar.TSqlParser.ServiceContext;
import io.parley.engine.script.parse.ClauseReader;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * Names the options that a CREATE or an ALTER writes out: by their keyword, after that of their clause if they are in
 * one. What is left of an object without its options, such as the messages of a contract, is its {@link #DEFINITION}.
 */
public final class OptionNames {
    public static final String DEFINITION = "definition";
    public static final String OWNER = "AUTHORIZATION";
    public static final String ACTIVATION = "ACTIVATION";
    public static final String POISON = "POISON_MESSAGE_HANDLING";
    /** Comes before the name of each contract of a service. */
    public static final String CONTRACT = "CONTRACT ";

    private OptionNames() {}

    static Set<String> in(ParserRuleContext part) {
        return part.getRuleContexts(ParserRuleContext.class).stream()
                .flatMap(inner -> Stream.concat(of(inner), in(inner).stream()))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Stream<String> of(ParserRuleContext part) {
        return switch (part.getRuleIndex()) {
            case TSqlParser.RULE_created,
                    TSqlParser.RULE_validation,
                    TSqlParser.RULE_schemaAddition,
                    TSqlParser.RULE_userChange -> Stream.of(DEFINITION);
            case TSqlParser.RULE_owner, TSqlParser.RULE_ownerChange -> Stream.of(OWNER);
            case TSqlParser.RULE_priorityOption,
                    TSqlParser.RULE_routeOption,
                    TSqlParser.RULE_bindingOption,
                    TSqlParser.RULE_endpointOption,
                    TSqlParser.RULE_cron,
                    TSqlParser.RULE_scheduleOption,
                    TSqlParser.RULE_active -> Stream.of(ClauseReader.keyword(part));
            case TSqlParser.RULE_queueOption ->
                has(part, TSqlParser.DROP)
                        ? Stream.of("", " STATUS", " PROCEDURE_NAME", " MAX_QUEUE_READERS", " EXECUTE AS", " MAX_RATE")
                                .map(ACTIVATION::concat)
                        : Stream.of(ClauseReader.keyword(part));
            case TSqlParser.RULE_activationOption ->
                Stream.of(ACTIVATION + " " + (has(part, TSqlParser.AS) ? "EXECUTE AS" : ClauseReader.keyword(part)));
            case TSqlParser.RULE_poisonOption -> Stream.of(POISON + " " + ClauseReader.keyword(part));
            case TSqlParser.RULE_endpoint -> has(part, TSqlParser.STATE) ? Stream.of("STATE") : Stream.empty();
            case TSqlParser.RULE_serviceChange -> has(part, TSqlParser.QUEUE) ? Stream.of(DEFINITION) : Stream.empty();
            case TSqlParser.RULE_service ->
                ((ServiceContext) part).contracts.stream().map(OptionNames::contract);
            case TSqlParser.RULE_contractChange -> Stream.of(contract(((ContractChangeContext) part).name()));
            default -> Stream.empty();
        };
    }

    private static boolean has(ParserRuleContext part, int keyword) {
        return part.getToken(keyword, 0) != null;
    }

    private static String contract(NameContext name) {
        return CONTRACT + ClauseReader.reference(name);
    }
}
