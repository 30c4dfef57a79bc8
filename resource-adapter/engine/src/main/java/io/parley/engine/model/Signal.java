package io.parley.engine.model;

/** Tells a side that its peer has ended, or that the dialog has failed. A side gets at most one. */
public enum Signal {
    ENDED,
    ENDED_WITH_ERROR,
    /** A broker has failed the dialog; the peer has yet to end. */
    FAILED
}
