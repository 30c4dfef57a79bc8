package io.parley.cli.access;

import io.parley.AuditEntry;
import io.parley.Diagnosis;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.EndedDialogs;
import io.parley.FailureFilter;
import io.parley.FailureGroup;
import io.parley.MessageSelector;
import io.parley.Story;
import io.parley.engine.admin.watch.FailureSummary;
import io.parley.engine.admin.watch.FoundSummary;
import io.parley.engine.admin.watch.MessageSummary;
import io.parley.engine.admin.watch.Overview;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What an operator can see and do, in the database itself or through a server's console. */
public interface Operations extends TimingOperations {
    Overview overview();

    List<MessageSummary> peek(String queue, int max);

    List<FailureSummary> failures(@Nullable String queue, int max);

    List<FailureGroup> failureGroups(FailureFilter filter);

    List<Diagnosis> diagnose();

    List<Diagnosis> diagnose(String from, String to, @Nullable String contract);

    List<Diagnosis> diagnose(UUID dialog);

    void retry(List<UUID> ids);

    void retry(UUID id, byte[] corrected);

    long retryAll(FailureFilter filter, LongConsumer progress);

    void discard(List<UUID> ids);

    long discardAll(FailureFilter filter, LongConsumer progress);

    void pause(String queue);

    void resume(String queue);

    Story search(String text, long reach);

    List<DialogSide> dialogs(DialogSelector selector, int max);

    EndedDialogs endDialogs(DialogSelector selector, boolean dryRun, LongConsumer progress);

    List<FoundSummary> find(MessageSelector selector, int max);

    long purge(String queue, boolean dryRun, LongConsumer progress);

    long erase(MessageSelector selector, boolean dryRun, LongConsumer progress);

    List<AuditEntry> audit(String text, int max);
}
