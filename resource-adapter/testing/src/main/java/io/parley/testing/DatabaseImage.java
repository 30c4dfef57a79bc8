package io.parley.testing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * A backup of a Derby database with the broker's tables, made by the build. Starting from it saves a user's first test
 * about two fifths of its time, and it also serves each later test that needs a new database.
 */
final class DatabaseImage {
    private static final String RESOURCE = "derby.zip";

    private DatabaseImage() {}

    /** Writes the image into the folder of classes that is given. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Path zip = Path.of(arguments[0], DatabaseImage.class.getPackageName().replace('.', '/'), RESOURCE);
        Files.deleteIfExists(zip);
        String url;
        try (var test = new TestEnvironment(new TestSetup(List::of))) {
            url = test.url();
        }
        MemoryDatabase.empty(url);
        Path backup = Files.createTempDirectory("parley");
        try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement set = connection.prepareCall(
                        "CALL SYSCS_UTIL.SYSCS_SET_DATABASE_PROPERTY('derby.locks.escalationThreshold', '"
                                + Integer.MAX_VALUE + "')");
                PreparedStatement call = connection.prepareCall("CALL SYSCS_UTIL.SYSCS_BACKUP_DATABASE(?)");
                FileSystem image = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
            // The engine then needs no guard against table locks, which takes a statement for each table.
            set.execute();
            call.setString(1, backup.toString());
            call.execute();
            for (Path file : filesUnder(backup)) {
                if (Files.isRegularFile(file)) {
                    Path copy = image.getPath("/" + file.subpath(backup.getNameCount() + 1, file.getNameCount()));
                    Files.createDirectories(copy.getParent());
                    Files.copy(file, copy);
                }
            }
        } finally {
            delete(backup);
        }
    }

    /** Creates a database from the image, or an empty one where a build by an IDE has made no image. */
    static void create(String url) throws IOException, SQLException {
        try (InputStream content = DatabaseImage.class.getResourceAsStream(RESOURCE)) {
            if (content == null) {
                DriverManager.getConnection(url + ";create=true;territory=en").close();
                return;
            }
            Path folder = Files.createTempDirectory("parley");
            try (var zip = new ZipInputStream(content)) {
                for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                    Path file = folder.resolve(entry.getName());
                    if (entry.isDirectory()) {
                        Files.createDirectories(file);
                    } else {
                        Files.copy(zip, file);
                    }
                }
                var from = new Properties();
                from.setProperty("createFrom", folder.toString());
                DriverManager.getConnection(url, from).close();
            } finally {
                delete(folder);
            }
        }
    }

    private static List<Path> filesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted(Comparator.reverseOrder()).toList();
        }
    }

    private static void delete(Path folder) throws IOException {
        for (Path file : filesUnder(folder)) {
            Files.delete(file);
        }
    }
}
