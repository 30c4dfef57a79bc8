package io.parley.torture;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** A process and its children, stopped by SIGSTOP. Their kernel goes on answering for their connections. */
record Frozen(ProcessHandle process) implements AutoCloseable {
    static Frozen freeze(ProcessHandle process) throws IOException {
        // The parent first, so that it starts no more children.
        signal("STOP", List.of(process));
        signal("STOP", process.descendants().toList());
        return new Frozen(process);
    }

    @Override
    public void close() throws IOException {
        signal("CONT", process.descendants().toList());
        signal("CONT", List.of(process));
    }

    private static void signal(String name, List<ProcessHandle> processes) throws IOException {
        if (!processes.isEmpty()) {
            String ids = processes.stream().map(one -> "" + one.pid()).collect(Collectors.joining(" "));
            // Its status says nothing, since a child may have ended meanwhile.
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + ids)
                    .start()
                    .onExit()
                    .join();
        }
    }
}
