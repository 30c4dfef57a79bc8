package io.parley.connector.deployment;

import io.parley.BrokerException;
import io.parley.connector.broker.Broker;
import io.parley.connector.broker.Brokers;
import io.parley.connector.broker.DefinitionsNotApplied;
import io.parley.connector.broker.LateStarts;
import io.parley.connector.broker.StartStep;
import io.parley.connector.server.ApplicationFiles;
import io.parley.connector.server.ApplicationServer;
import io.parley.engine.Engine;
import io.parley.engine.script.source.ScriptSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A whole deployment, with the definitions and the choice of broker that it brings. */
public final class Application {
    static final String FACTORY_KEY = "connectionFactory";

    private final String name;
    private final List<ScriptSource> scripts;
    private final String factoryName;

    /** @param inside a folder or jar of the application, if one is known */
    Application(String name, ClassLoader loader, @Nullable URI inside) {
        ApplicationFiles files = ApplicationServer.current().files(name, loader, inside);
        this.name = name;
        this.scripts = files.scripts();
        this.factoryName = readFactoryName(files);
    }

    /** The application of this name, of which a class is part. */
    public static Application of(String name, Class<?> member) {
        return new Application(name, member.getClassLoader(), locationOf(member));
    }

    static URI locationOf(Class<?> member) {
        try {
            return member.getProtectionDomain().getCodeSource().getLocation().toURI();
        } catch (URISyntaxException e) {
            throw new BrokerException("Parley cannot tell where " + member.getName() + " was deployed from: " + e, e);
        }
    }

    private static String readFactoryName(ApplicationFiles files) {
        var names = new TreeSet<String>();
        for (ScriptSource file : files.settings()) {
            var properties = new Properties();
            try {
                properties.load(new ByteArrayInputStream(file.content()));
            } catch (IOException e) {
                throw new BrokerException(file.name() + " cannot be read: " + e, e);
            }
            for (String key : properties.stringPropertyNames()) {
                if (!key.equals(FACTORY_KEY)) {
                    throw new BrokerException(file.name() + " has the unknown property '" + key + "'; the only one is "
                            + FACTORY_KEY + ".");
                }
                names.add(properties.getProperty(key).strip());
            }
        }
        if (names.size() > 1) {
            throw new BrokerException("The parley.properties files of " + files.name() + " name several connection"
                    + " factories, " + names + "; an application's definitions go to one broker, so name one.");
        }
        return names.isEmpty() ? ApplicationServer.current().defaultFactory() : names.first();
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
        // After a change of its configuration, Liberty activates beans before it binds the factory again.
        return Brokers.only()
                .orElseGet(() -> new NamedFactory(factoryName).find().broker());
    }

    String factoryName() {
        return factoryName;
    }
}
