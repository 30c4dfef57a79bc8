package io.parley.it.harness;

import java.io.IOException;
import org.jboss.arquillian.container.spi.event.ContainerControlEvent;
import org.jboss.arquillian.container.spi.event.SetupContainer;
import org.jboss.arquillian.core.api.Event;
import org.jboss.arquillian.core.api.annotation.Inject;
import org.jboss.arquillian.core.api.annotation.Observes;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.arquillian.test.spi.event.suite.AfterSuite;
import org.jboss.arquillian.test.spi.event.suite.BeforeClass;

/** Installs Parley in a new server folder, and points Arquillian's managed container at it. */
public class SharedServerExtension implements LoadableExtension {
    @Inject
    private Event<ContainerControlEvent> control;

    @Override
    public void register(ExtensionBuilder builder) {
        builder.observer(SharedServerExtension.class);
    }

    public void prepare(@Observes(precedence = 100) SetupContainer event) throws Exception {
        SharedServer.prepare(event.getContainer(), control);
    }

    public void enterPackage(@Observes(precedence = 100) BeforeClass event) {
        SharedServer.enterPackage(event.getTestClass().getJavaClass().getPackageName());
    }

    public void leaveLastPackage(@Observes(precedence = 100) AfterSuite event) {
        SharedServer.enterPackage("");
    }

    public void dispose(@Observes(precedence = -100) AfterSuite event) throws IOException {
        SharedServer.dispose();
    }
}
