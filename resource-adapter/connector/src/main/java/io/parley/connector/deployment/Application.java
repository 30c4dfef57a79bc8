package io.parley.connector.deployment;

import io.parley.BrokerException;
import io.parley.connector.broker.Broker;
import io.parley.connector.broker.DefinitionsNotApplied;
import io.parley.connector.broker.LateStarts;
import io.parley.connector.broker.StartStep;
import io.parley.engine.Engine;
import io.parley.engine.script.ScriptSource;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jboss.vfs.VirtualFile;
import org.jspecify.annotations.Nullable;

/** A whole deployment, with the definitions and the choice of broker that it brings. */
public final class Application {
    private static final String DEFAULT_FACTORY = "java:/eis/parley";
    static final String FACTORY_KEY = "connectionFactory";

    private final String name;
    private final List<ScriptSource> scripts = new ArrayList<>();
    private final String factoryName;

    Application(Archive archive) {
        name = archive.name();
        try {
            for (VirtualFile file : archive.scripts()) {
                try (InputStream content = file.openStream()) {
                    scripts.add(ScriptSource.of(archive.pathOf(file), content.readAllBytes()));
                }
            }
            factoryName = readFactoryName(archive);
        } catch (IOException e) {
            throw new BrokerException("The META-INF folders of " + name + " cannot be read: " + e, e);
        }
    }

    /** The application that a class is part of. */
    public static Application of(Class<?> member) {
        return new Application(Archive.of(member.getClassLoader(), Archive.locationOf(member)));
    }

    /** The name of the application that a class loader belongs to, if it belongs to one. */
    public static @Nullable String nameOf(@Nullable ClassLoader loader) {
        return Archive.deploymentName(loader);
    }

    private static String readFactoryName(Archive archive) throws IOException {
        var names = new TreeSet<String>();
        for (VirtualFile file : archive.find("parley.properties")) {
            var properties = new Properties();
            try (InputStream content = file.openStream()) {
                properties.load(content);
            }
            for (String key : properties.stringPropertyNames()) {
                if (!key.equals(FACTORY_KEY)) {
                    throw new BrokerException(archive.pathOf(file) + " has the unknown property '" + key
                            + "'; the only one is " + FACTORY_KEY + ".");
                }
                names.add(properties.getProperty(key).strip());
            }
        }
        if (names.size() > 1) {
            throw new BrokerException("The parley.properties files of " + archive.name() + " name several connection"
                    + " factories, " + names + "; an application's definitions go to one broker, so name one.");
        }
        return names.isEmpty() ? DEFAULT_FACTORY : names.first();
    }

    /** Whether it has a {@code broker.sql} or scripts under {@code broker/}. */
    public boolean hasScripts() {
        return !scripts.isEmpty();
    }

    /** Makes sure that its broker runs, and applies its scripts unless they were applied before. */
    public void deploy() {
        Broker broker = broker();
        if (!hasScripts()) {
            broker.engine();
            return;
        }
        try {
            broker.engine().deploy(name, scripts);
        } catch (BrokerException e) {
            throw new DefinitionsNotApplied(name, e);
        }
        broker.lateStarts().definitionsApplied(name);
    }

    /** The same, but left to the background if the database stays down. Returns what to run at undeployment. */
    Runnable deployPatiently() {
        var step = new StartStep(name, "The application " + name, this::deploy);
        // A deployment that failed for another reason is not told so, and its scripts must not follow the new ones.
        List<LateStarts.Waiting> earlier = broker().lateStarts().like(step);
        Runnable cancel = takePatiently(step);
        earlier.forEach(LateStarts.Waiting::cancel);
        return cancel;
    }

    /** Runs an action once the broker has started. Returns what to run at undeployment. */
    Runnable withEngine(String subject, Consumer<Engine> action) {
        return takePatiently(new StartStep(name, subject + " of " + name, () -> action.accept(broker().engine())));
    }

    private Runnable takePatiently(StartStep step) {
        Optional<LateStarts.Waiting> late = broker().duringDeployment(step);
        return () -> late.ifPresent(LateStarts.Waiting::cancel);
    }

    /** The broker that gets its definitions, and that it injects. */
    public Broker broker() {
        return new NamedFactory(factoryName).find().broker();
    }

    String factoryName() {
        return factoryName;
    }
}
