package io.parley;

import java.util.List;

/**
 * What applying a script changes.
 *
 * @param changes a line for each, such as {@code DROP QUEUE Orders}
 * @param losses the messages that they destroy and the open dialogs that they break, in sentences with counts
 */
public record ScriptChanges(List<String> changes, List<String> losses) {}
