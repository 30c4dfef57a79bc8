package io.parley.connector.deployment;

import io.parley.connector.server.ApplicationServer;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies the definitions of a WAR that has neither CDI beans nor a service program, before its listeners run. */
public class WebInitializer implements ServletContainerInitializer {
    @Override
    public void onStartup(@Nullable Set<Class<?>> classes, ServletContext context) {
        String folder = context.getRealPath("/");

        var application = new Application(
                ApplicationServer.current().currentApplication().orElse(context.getContextPath()),
                context.getClassLoader(),
                folder == null ? null : Path.of(folder).toUri());
        if (application.hasScripts()) {
            Runnable cancel = application.deployPatiently();
            context.addListener(new ServletContextListener() {
                @Override
                public void contextDestroyed(ServletContextEvent event) {
                    cancel.run();
                }
            });
        }
    }
}
