package io.parley.adoption;

import jakarta.ejb.MessageDriven;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A WAR of the tests' own classes. */
final class War {
    private final Map<String, byte[]> entries = new TreeMap<>();
    private final List<String> beans = new ArrayList<>();

    War with(Class<?>... classes) throws IOException {
        for (Class<?> outer : classes) {
            for (Class<?> type : outer.getNestMembers()) {
                String path = type.getName().replace('.', '/') + ".class";
                try (InputStream content = type.getClassLoader().getResourceAsStream(path)) {
                    entries.put("WEB-INF/classes/" + path, content.readAllBytes());
                }
            }
            if (outer.isAnnotationPresent(MessageDriven.class)) {
                beans.add(outer.getSimpleName());
            }
        }
        return this;
    }

    War with(String path, String text) {
        entries.put(path, text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    War withWebXml(String elements) {
        return with(
                "WEB-INF/web.xml",
                "<web-app xmlns='https://jakarta.ee/xml/ns/jakartaee' version='6.0'>" + elements + "</web-app>");
    }

    War withLibraryOf(Class<?> member) throws IOException {
        Path jar = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().getPath());
        entries.put("WEB-INF/lib/" + jar.getFileName(), Files.readAllBytes(jar));
        return this;
    }

    /** Adds each vendor's descriptor. A server ignores the others'. */
    Path write(Path file) throws IOException {
        if (!beans.isEmpty()) {
            with("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nDependencies: deployment.parley.rar services\n");
            with(
                    "WEB-INF/ibm-ejb-jar-bnd.xml",
                    beans.stream()
                            .map(bean -> "<message-driven name='" + bean
                                    + "'><jca-adapter activation-spec-binding-name='parley'/></message-driven>")
                            .collect(Collectors.joining(
                                    "",
                                    "<ejb-jar-bnd xmlns='http://websphere.ibm.com/xml/ns/javaee' version='1.2'>",
                                    "</ejb-jar-bnd>")));
        }
        Files.deleteIfExists(file);
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                Files.createDirectories(zip.getPath(entry.getKey()).getParent());
                Files.write(zip.getPath(entry.getKey()), entry.getValue());
            }
        }
        return file;
    }
}
