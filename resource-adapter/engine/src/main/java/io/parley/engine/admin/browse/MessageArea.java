package io.parley.engine.admin.browse;

/** The places where a message can be stored. */
public enum MessageArea {
    QUEUE,
    TRANSMISSION,
    RETAINED,
    DEAD_LETTER
}
