package io.parley.engine.store.dispatch;

/** The groups that one of several servers tries first, so that they do not all go for the same messages. */
public record GroupShare(int server, int servers) {

    public static final GroupShare ALL = new GroupShare(0, 1);

    boolean includes(Hint hint) {
        return servers == 1 || Math.floorMod(hint.groupId().hashCode(), servers) == server;
    }
}
