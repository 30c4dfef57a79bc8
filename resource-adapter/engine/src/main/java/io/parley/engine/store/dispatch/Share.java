package io.parley.engine.store.dispatch;

/** The groups that one of several servers tries first, so that they do not all go for the same messages. */
public record Share(int server, int servers) {

    public static final Share ALL = new Share(0, 1);

    boolean includes(Hint hint) {
        return servers == 1 || Math.floorMod(hint.groupId().hashCode(), servers) == server;
    }
}
