package io.parley.it.lifecycle;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import io.parley.it.app.TextDialogs;
import jakarta.annotation.Resource;
import javax.sql.DataSource;

/**
 * Passes "dialog count" back without end, so there is always work in flight. A lost message stops its dialog, and a
 * repeated one shows in the ledger.
 */
public abstract class Player implements ServiceProgram {
    // Declared, as applications do, so that a reload stops this bean before it closes the datasource.
    @Resource(lookup = "java:/jdbc/parley")
    DataSource dataSource;

    @OnMessage
    public void play(String ball, Dialog dialog) throws InterruptedException {
        String[] parts = ball.split(" ");
        TextDialogs.say(dialog, parts[0] + " " + (Integer.parseInt(parts[1]) + 1));
        // Keeps the readers inside the handler for most of the time, without keeping the processor busy.
        Thread.sleep(200);
        Ledger.write("rally", ball);
    }
}
