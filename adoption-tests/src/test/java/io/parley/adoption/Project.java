package io.parley.adoption;

import io.parley.adoption.Manual.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Predicate;

/** An application of the manual, in a folder outside the checkout, built against the artifacts alone. */
record Project(Path folder) {
    private static final Path TESTS = Manual.ROOT.resolve("adoption-tests/src/test");

    /** Saves the blocks of a page that have a file's name above them. */
    Project withFilesOf(String page) throws IOException {
        return withFilesOf(page, file -> true);
    }

    Project withFilesOf(String page, Predicate<String> wanted) throws IOException {
        for (Block block : Manual.blocks(page)) {
            if (block.file() != null && wanted.test(block.file())) {
                write(block.file(), block.text());
            }
        }
        return this;
    }

    /** Adds the trial, with its beans for one host in the package {@code hello}. */
    void addTrial(String beans) throws IOException {
        Path trial = TESTS.resolve("java/io/parley/adoption/trial");
        write("src/main/java/io/parley/adoption/trial/Trial.java", Manual.read(trial.resolve("Trial.java")));
        write(
                "src/main/java/hello/" + Path.of(beans).getFileName(),
                Manual.read(trial.resolve(beans)).replaceFirst("package .*;", "package hello;"));
        write("src/main/resources/META-INF/broker/trial.sql", trialScript());
    }

    static String trialScript() {
        return Manual.read(TESTS.resolve("resources/trial/trial.sql"));
    }

    void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }

    /** Runs commands that may call {@code mvn}, and returns what they printed. */
    String run(String commands) throws IOException {
        return new CommandRunner(folder, Map.of()).run(Repository.maven() + commands);
    }
}
