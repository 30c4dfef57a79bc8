package io.parley.engine;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaConstructorCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.parley.engine.store.Dialect;
import io.parley.engine.store.Storage;
import io.parley.engine.store.SupportedDatabase;
import io.parley.engine.store.jdbc.Sql;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The engine's packages, and what each may know. */
class LayersTest {
    private static final String ROOT = "io.parley.engine";

    /** From the top. Each may use only those after it; the first is the root package. */
    private static final List<Set<String>> LAYERS = Stream.of(
                    "",
                    "admin",
                    "runner",
                    "patterns",
                    "transport",
                    "activation",
                    "dialog",
                    "routing security",
                    "catalog",
                    "validation",
                    "script",
                    "jta",
                    "store",
                    "host",
                    "model")
            .map(names -> Set.of(names.split(" ")))
            .toList();

    private static JavaClasses classes;

    @BeforeAll
    static void read() {
        classes = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages(ROOT);
    }

    @AfterAll
    static void forget() {
        classes = null;
    }

    @Test
    void everyPackageHasItsPlace() {
        assertThat(classes.stream().map(LayersTest::layer).distinct())
                .isNotEmpty()
                .allMatch(name -> depth(name) >= 0);
    }

    @Test
    void aPackageUsesOnlyThoseBelowIt() {
        assertThat(classes.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> {
                            JavaClass target = use.getTargetClass().getBaseComponentType();
                            String from = layer(use.getOriginClass());
                            return target.getName().startsWith(ROOT + ".")
                                    && !layer(target).equals(from)
                                    && depth(layer(target)) <= depth(from);
                        }))
                .isEmpty();
    }

    @Test
    void thePartsOfTheScriptReaderAndOfTheRunnerFormNoCycle() {
        slices().matching(ROOT + ".script.(*)..").should().beFreeOfCycles().check(classes);
        slices().matching(ROOT + ".runner.(*)..").should().beFreeOfCycles().check(classes);
    }

    @Test
    void theCoreKnowsNothingOfChannels() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT + ".dialog..", ROOT + ".activation..", ROOT + ".transport..")
                .should()
                .accessTargetWhere(describe(
                        "tells a channel's dialog, queue or close request from others",
                        access -> access.getTargetOwner().getPackageName().startsWith(ROOT + ".model")
                                && access.getName().matches("(?i).*channel.*|CLOSE_REQUEST")))
                .orShould()
                .haveSimpleNameContaining("Channel")
                .check(classes);
    }

    @Test
    void onlyTheStoreUsesJdbc() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + ".store..", ROOT + ".host", ROOT + ".jta")
                .should()
                .dependOnClassesThat(resideInAnyPackage("java.sql..", "javax.sql.."))
                .check(classes);
    }

    @Test
    void allElseReachesTheTablesThroughTheStorage() {
        Set<String> parts = Stream.of(Storage.class.getMethods())
                .map(Method::getReturnType)
                .filter(type -> type.getName().startsWith(ROOT))
                .map(Class::getName)
                .collect(Collectors.toSet());
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".store..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Sql.class)
                .orShould()
                .callCodeUnitWhere(describe(
                        "builds a part of the storage, or asks for SQL",
                        call -> (call instanceof JavaConstructorCall
                                        && parts.contains(call.getTargetOwner().getName()))
                                || call.getTarget().getRawReturnType().isAssignableTo(Sql.class)))
                .check(classes);
    }

    @Test
    void nothingAboveTheStoreAsksWhichDatabaseItIsOn() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".store..")
                .should()
                .callCodeUnitWhere(describe(
                        "gives the dialect",
                        call -> call.getTarget().getRawReturnType().isEquivalentTo(Dialect.class)))
                .check(classes);
    }

    @Test
    void nothingPicksADatabaseFromTheList() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(SupportedDatabase.class)
                .should()
                .accessFieldWhere(describe(
                        "is one of the databases",
                        access -> access.getTargetOwner().isEquivalentTo(SupportedDatabase.class)))
                .check(classes);
    }

    @Test
    void onlyTheListOfDatabasesNamesTheClassesOfOne() {
        for (SupportedDatabase database : SupportedDatabase.values()) {
            String own = database.dialect().getClass().getPackageName() + "..";
            noClasses()
                    .that()
                    .resideOutsideOfPackage(own)
                    .and()
                    .doNotBelongToAnyOf(SupportedDatabase.class)
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(own)
                    .check(classes);
        }
    }

    @Test
    void theEngineKnowsNeitherJcaNorAnyDriverOrTransactionManager() {
        noClasses()
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                        "jakarta.resource..",
                        "javax.naming..",
                        "org.postgresql..",
                        "org.apache.derby..",
                        "com.arjuna.."))
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(StackWalker.class)
                .check(classes);
    }

    @Test
    void onlyTheJtaHostKnowsJta() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".jta")
                .should()
                .dependOnClassesThat(resideInAnyPackage("jakarta.transaction..", "javax.transaction..", ROOT + ".jta"))
                .check(classes);
    }

    private static String layer(JavaClass type) {
        return type.getPackageName().substring(ROOT.length()).replaceFirst("^\\.([^.]+).*", "$1");
    }

    private static int depth(String layer) {
        return IntStream.range(0, LAYERS.size())
                .filter(i -> LAYERS.get(i).contains(layer))
                .findFirst()
                .orElse(-1);
    }
}
