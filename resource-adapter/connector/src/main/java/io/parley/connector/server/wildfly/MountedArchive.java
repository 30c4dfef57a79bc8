package io.parley.connector.server.wildfly;

import io.parley.connector.server.ApplicationFiles;
import io.parley.engine.script.source.ClasspathScripts;
import io.parley.engine.script.source.FileOrder;
import io.parley.engine.script.source.ScriptSource;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.vfs.VFS;
import org.jboss.vfs.VirtualFile;
import org.jspecify.annotations.Nullable;

/**
 * The files of a top-level deployment, as WildFly has mounted them. No class loader would do: none sees all modules of
 * an EAR, or a WAR's own META-INF, and some see the scripts of other deployments.
 */
record MountedArchive(String name, VirtualFile root) {
    private static final Pattern LOADER_NAME = Pattern.compile("deployment\\.(?:(.+?\\.ear)\\.(.+\\.[jwrs]ar)|(.+))");
    private static final Pattern NESTED_ARCHIVE = Pattern.compile(".+\\.[jw]ar", Pattern.CASE_INSENSITIVE);
    private static final Comparator<VirtualFile> BY_PATH =
            Comparator.comparing(VirtualFile::getPathName, FileOrder.BY_NAME);

    /** An exploded deployment is found only through a file or folder in it. */
    static MountedArchive of(String name, @Nullable VirtualFile inside) {
        VirtualFile mounted = VFS.getChild("content/" + name);
        return new MountedArchive(
                name, mounted.exists() || inside == null ? mounted : explodedRoot(inside, name.endsWith(".ear")));
    }

    /** The name of the top-level deployment that a class loader belongs to, if it belongs to one. */
    static Optional<String> deploymentName(@Nullable ClassLoader loader) {
        Matcher name = LOADER_NAME.matcher(loader == null ? "" : String.valueOf(loader.getName()));
        return name.matches() ? Optional.of(name.group(name.group(1) != null ? 1 : 3)) : Optional.empty();
    }

    ApplicationFiles files() throws IOException {
        return new ApplicationFiles(name, read(scripts()), read(find(ApplicationFiles.SETTINGS)));
    }

    private List<ScriptSource> read(List<VirtualFile> files) throws IOException {
        List<ScriptSource> read = new ArrayList<>();
        for (VirtualFile file : files) {
            try (InputStream content = file.openStream()) {
                read.add(ScriptSource.of(name + "/" + file.getPathNameRelativeTo(root), content.readAllBytes()));
            }
        }
        return read;
    }

    private static VirtualFile explodedRoot(VirtualFile location, boolean inEar) {
        VirtualFile module = location;
        VirtualFile outermost = location;
        for (VirtualFile file = location; file.getParent() != null; file = file.getParent()) {
            if (file.getName().equals("WEB-INF") && module.equals(location)) {
                module = file.getParent();
            }
            if (file.getName().endsWith(".ear")
                    || file.getChild("META-INF/application.xml").exists()) {
                outermost = file;
                break;
            }
        }
        if (!inEar) {
            return module;
        }
        if (!outermost.equals(location)) {
            return outermost;
        }
        // Exploded in the server's content repository, where the folder does not bear the deployment's name.
        return module.getParent().getName().equals("lib") ? module.getParent().getParent() : module.getParent();
    }

    /** In the order of applying: libraries and modules first, and in each {@code broker.sql} before the folder. */
    private List<VirtualFile> scripts() throws IOException {
        var scripts = new ArrayList<VirtualFile>();
        for (VirtualFile metaInf : metaInfFolders()) {
            if (metaInf.getChild("broker.sql").isFile()) {
                scripts.add(metaInf.getChild("broker.sql"));
            }
            metaInf.getChild("broker").getChildrenRecursively().stream()
                    .filter(file -> file.isFile() && ClasspathScripts.belongsInFolder(file.getName()))
                    .sorted(BY_PATH)
                    .forEach(scripts::add);
        }
        return scripts;
    }

    /** The file of this name in each META-INF that has one. */
    private List<VirtualFile> find(String fileName) {
        return metaInfFolders().stream()
                .map(folder -> folder.getChild(fileName))
                .filter(VirtualFile::isFile)
                .toList();
    }

    private List<VirtualFile> metaInfFolders() {
        var folders = new ArrayList<VirtualFile>();
        addModule(root, folders);
        return folders;
    }

    private void addModule(VirtualFile module, List<VirtualFile> folders) {
        if (module.equals(root) && name.endsWith(".ear")) {
            addNested(module, folders);
        }
        addNested(module.getChild("WEB-INF/lib"), folders);
        folders.add(module.getChild("WEB-INF/classes/META-INF"));
        folders.add(module.getChild("META-INF"));
    }

    // The server mounts each module and library as a folder. Plain folders such as lib/ come first.
    private void addNested(VirtualFile folder, List<VirtualFile> folders) {
        List<VirtualFile> children = folder.getChildren().stream()
                .filter(child -> child.isDirectory() && !child.getName().endsWith(".rar"))
                .sorted(BY_PATH)
                .toList();
        children.stream().filter(child -> !isArchive(child)).forEach(child -> addNested(child, folders));
        children.stream().filter(MountedArchive::isArchive).forEach(child -> addModule(child, folders));
    }

    private static boolean isArchive(VirtualFile file) {
        return NESTED_ARCHIVE.matcher(file.getName()).matches();
    }
}
