package io.parley.engine.runner.session;

import io.parley.ResultTable;
import io.parley.engine.script.finding.Finding;

/** Where a script's results go. */
public interface Output {
    void result(ResultTable table);

    /** The text of PRINT. */
    void print(String text);

    void notice(Finding finding);

    /**
     * Returns once all output so far has reached its reader. A transaction that has received messages commits only then.
     *
     * @throws io.parley.BrokerException if it has not
     */
    default void confirm() {}
}
