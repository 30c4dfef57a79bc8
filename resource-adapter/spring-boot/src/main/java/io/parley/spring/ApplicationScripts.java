package io.parley.spring;

import io.parley.BrokerException;
import io.parley.engine.script.source.ClasspathScripts;
import io.parley.engine.script.source.ScriptSource;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.ResourcePatternResolver;
import org.springframework.util.StringUtils;

/** Finds the application's scripts, also inside an executable jar. */
final class ApplicationScripts {
    private static final String ANYWHERE = ResourcePatternResolver.CLASSPATH_ALL_URL_PREFIX;

    private ApplicationScripts() {}

    static List<ScriptSource> find(ResourcePatternResolver resources) {
        try {
            List<ScriptSource> main = new ArrayList<>();
            for (Resource file : resources.getResources(ANYWHERE + ClasspathScripts.SCRIPT)) {
                main.add(ScriptSource.of(ClasspathScripts.SCRIPT, file.getContentAsByteArray()));
            }
            List<ScriptSource> ofFolders = new ArrayList<>();
            for (Resource file : resources.getResources(ANYWHERE + ClasspathScripts.FOLDER + "/**/*")) {
                if (file.isReadable() && ClasspathScripts.belongsInFolder(String.valueOf(file.getFilename()))) {
                    String path = StringUtils.uriDecode(file.getURL().getPath(), StandardCharsets.UTF_8);
                    ofFolders.add(ScriptSource.of(
                            path.substring(path.lastIndexOf(ClasspathScripts.FOLDER + "/")),
                            file.getContentAsByteArray()));
                }
            }
            return ClasspathScripts.inOrder(main, ofFolders);
        } catch (IOException e) {
            throw new BrokerException("The application's scripts cannot be read: " + e, e);
        }
    }
}
